## Buttons and badges

call-controls = Call
call-mute = Mute my microphone
call-camera-off = Turn my camera off
call-sound-only = Sound only: send and receive no video
call-muted = Microphone off
call-not-heard = The table cannot hear this player now
call-not-heard-you = The table cannot hear you now
call-retry = Try again
call-play = Turn sound on
call-move-here = Move the call here
call-dismiss = Dismiss

## The device check

call-check = Check camera and microphone
call-camera = Camera
call-microphone = Microphone
call-level = Microphone level
call-preview = My camera

## Problems, each with its cure

call-insecure = Browsers give the camera and microphone only to https:// pages. Ask the host for the https:// link. Until then you can watch, listen and play.
call-in-app = The browser inside Telegram or VK did not give us the camera or microphone. Tap ⋯ or ⋮ and choose “Open in browser”, or copy the link into Chrome or Safari.
call-unsupported = This browser cannot make calls. Open the link in a recent Chrome, Safari or Firefox. You can still play here.
call-refused = The camera and microphone are blocked, so nobody sees or hears you. Tap the icon beside the address, allow them, and try again.
call-camera-refused = The camera is blocked. To be seen, tap the icon beside the address, allow the camera, and try again.
call-camera-busy = The camera did not start; another app may be using it. Close that app and try again.
call-camera-missing = No camera was found. Plug one in, or play with sound alone.
call-microphone-refused = The microphone is blocked, so nobody hears you. Tap the icon beside the address, allow the microphone, and try again.
call-microphone-busy = The microphone did not start; another call may be using it. End that call and try again.
call-microphone-missing = No microphone was found, so nobody hears you. Plug in a headset and try again.
call-autoplay = The browser is holding the sound back until you tap.
call-unreachable = The call cannot connect, and keeps trying. Turn off any VPN or try another network. If nobody connects, the host should run “shelter doctor”. The game goes on.
call-elsewhere = Your call is in another tab or on another device.
call-poor-link = Your connection is weak, so some video is paused to keep the sound. It returns by itself; moving closer to the Wi-Fi may help.
call-server-line = The server’s internet connection has room for only some of the video. The sound and the speaker come first.
call-narrow-tunnel = Your call comes through a free tunnel, which has room for only some of the video. The sound and the speaker come first.
call-reduced-line = Pictures are smaller or paused because the server’s internet can send only about { $mbps } Mbit/s. Voices and the speaker come first. A cable instead of Wi-Fi, or pausing other uploads, may help.
call-reduced-ceiling = Pictures are smaller or paused because the server is set to send at most { $mbps } Mbit/s. Voices and the speaker come first.
call-server-full = The server has no room for another call. You can play without it, and it will connect by itself when there is room.
call-no-video-here = On this network, this browser can carry only the call’s sound. For video, open the link in a recent Chrome or Safari, or try another network.
call-no-room-for-video = There are many spectators, so you get sound without video. The picture comes when someone leaves.
call-no-room-for-sound = The call has no room for more spectators. Sound comes when someone leaves, and you can follow the game meanwhile.
