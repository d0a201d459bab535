// Runs before the page's own scripts, and times the pictures of the call.
(() => {
  let offeredAt = null;
  const firstPictures = new Map();

  window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(...configuration) {
      super(...configuration);
      offeredAt ??= performance.now();
    }
  };

  document.addEventListener(
    "loadeddata",
    ({ target }) => {
      const slot = Number(target.closest(".call-camera")?.dataset.slot);
      if (!firstPictures.has(slot)) firstPictures.set(slot, performance.now());
    },
    { capture: true },
  );

  async function when(condition) {
    const deadline = performance.now() + 60_000;
    while (!condition()) {
      if (performance.now() > deadline) throw new Error(`gave up waiting for ${condition}`);
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    return performance.now();
  }

  window.firstPicture = async (slot) => {
    await when(() => firstPictures.has(slot));
    return firstPictures.get(slot) - offeredAt;
  };

  window.watchTheFloor = (slot, width) => {
    window.floorDelay = import("call-state").then(async ({ call }) => {
      const given = await when(() => call.speaker === slot);
      const video = () => document.querySelector(`.call-camera[data-slot="${slot}"] video`);
      return (await when(() => video()?.videoWidth === width)) - given;
    });
  };
})();
