// Stands in for a camera: a drawn face, different for each `number`, and a silent microphone.
(number) => {
  const pick = (list, stride = 1) => list[(number * stride) % list.length];
  const wall = pick(["#6b5a48", "#44566b", "#5d6b50", "#6b4a4f", "#4c4a66", "#7a6a45", "#3f6160"]);
  const skin = pick(["#f0c8a4", "#d9a577", "#f5d5bb", "#a9714b", "#e6b88f"], 2);
  const hair = pick(["#3a2418", "#1d1a1a", "#b5793a", "#8c3b1e", "#d8c690", "#8f8f8f"], 5);
  const shirt = pick(["#c9533f", "#2f6f9f", "#e0b03c", "#3f8f6a", "#7a56a8", "#d8d2c4", "#30343a", "#c76f9a"], 3);

  function draw(pen) {
    const oval = (colour, x, y, across, down, from = 0, to = 2) => {
      pen.fillStyle = colour;
      pen.beginPath();
      pen.ellipse(x, y, across, down, 0, from * Math.PI, to * Math.PI);
      pen.fill();
    };
    pen.fillStyle = wall;
    pen.fillRect(0, 0, 640, 360);
    pen.fillStyle = "#ffffff22";
    pen.fillRect(number % 3 ? 470 : 50, 40, 120, 150);
    if (number % 2 === 0) oval(hair, 320, 190, 100, 130);
    oval(shirt, 320, 385, 165, 105);
    oval(skin, 320, 275, 32, 36);
    oval(skin, 320, 175, 76, 92);
    oval(hair, 320, 135, 80, 64, 1, 2);
    if (number % 4 === 3) oval(hair, 320, 208, 70, 64, 0, 1);
    for (const x of [290, 350]) {
      if (number % 5 === 1) oval("#ffffff70", x, 172, 24, 20);
      oval("#201a17", x, 172, 7, 8);
    }
    oval("#7c2f2a", 320, 218, 24, 8 + 5 * (number % 3), 0, 1);
  }

  navigator.mediaDevices.getUserMedia = async () => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 360 });
    const picture = canvas.captureStream();
    setInterval(() => draw(canvas.getContext("2d")), 500);
    const silence = new AudioContext().createMediaStreamDestination().stream;
    return new MediaStream([...picture.getTracks(), ...silence.getTracks()]);
  };
};
