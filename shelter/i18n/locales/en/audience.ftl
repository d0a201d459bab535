### The watch-only link, its pages and the audience's poll.

watch-title = Live
watch-lobby = The players are gathering. The game starts soon
watch-log = The game so far
watch-scan = Scan to follow and vote
watch-size = Watching: { $count }
watch-connecting = Connecting to the game…
watch-reload = The vote was not understood. Reload the page.

poll-question = Who should stay outside?
poll-counts = The poll counts as one vote against whoever leads it. A tie counts for nothing.
poll-only-shown = The players see this poll, but it does not count.
poll-needs-cookies = To vote, allow cookies for this site and reload the page.
poll-total = { $name } — { $count }
poll-empty = Nobody has voted yet
poll-votes = The audience: { $count } { $count ->
        [one] vote
       *[other] votes
    }

watch-link = Link for an audience
watch-link-text = Safe to post: up to { $most } people can follow the game and vote in a poll. They get no cameras, voices, chat or invitation.
watch-screen = Screen for the stream
watch-renew = New link
watch-close = Turn off
watch-open = Make a link for an audience
watch-ask-renew = Replace the audience's link?
watch-ask-close = Turn the audience's link off?
watch-ask-hint = Everyone who is watching through the old one is cut off at once.
setting-invitation-hidden = Hide the invitation on my screen
setting-invitation-hidden-text = For streaming. The browser's address bar still holds the code, so keep it out of the picture
invitation-concealed = Hidden on this screen. You can still copy the link.

refusal-watch-link-ended = This link no longer shows a game. The host may have turned it off or made a new one.
refusal-watchers-full = { $most } people are watching already, which is all that fit. Leave this page open, and it will let you in when a place is free.
refusal-watchers-full-for-address = { $most } people are already watching from your network. Try mobile data, or leave this page open until a place is free.
refusal-watchers-full-in-all = The server has no room for more viewers. Leave this page open, and it will let you in when a place is free.
refusal-poll-full = This poll already has { $most } votes, and takes no more.
refusal-poll-full-for-address = This poll already has { $most } votes from your network, and takes no more from it.

rules-audience = The audience
rules-audience-text =
    The host can post a watch-only link. With it anyone can follow the open cards, the log and the story, but not the call or the chat.
    At each ballot the audience votes in a poll: one vote a browser, which can be changed until the ballot closes. The players see it.
    Usually the poll is only shown. If the host says so before the start, it counts as one vote against whoever leads it as the ballot closes. A tie counts for nothing. The ballot never waits for the audience.
