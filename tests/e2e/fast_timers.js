// Makes a loaded page's timers run this many times faster. Its socket keeps the timers that it started with.
(times) => {
  const [wait, now] = [setTimeout, performance.now.bind(performance)];
  window.setTimeout = (callback, milliseconds = 0, ...rest) => wait(callback, milliseconds / times, ...rest);
  performance.now = () => now() * times;
};
