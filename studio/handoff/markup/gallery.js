// A video loads as it comes into view and rests on a telling frame, since the first is often bare.
const nearby = new IntersectionObserver((entries) => {
  for (const { target: video, isIntersecting } of entries) {
    if (!isIntersecting) continue;
    nearby.unobserve(video);
    if (video.readyState || !video.paused) continue;
    video.preload = "metadata";
    video.addEventListener("loadedmetadata", () => {
      if (!video.paused) return;
      const poster = (video.currentTime = video.duration * 0.45);
      const rewind = () => Math.abs(video.currentTime - poster) < 0.02 && (video.currentTime = 0);
      video.addEventListener("play", rewind, { once: true });
    }, { once: true });
    video.load();
  }
}, { rootMargin: "400px" });
for (const video of document.querySelectorAll("video")) nearby.observe(video);

document.addEventListener("play", ({ target }) => {
  for (const other of document.querySelectorAll("video, audio")) if (other !== target) other.pause();
}, true);

for (const book of document.querySelectorAll(".flipbook")) {
  const frames = JSON.parse(book.dataset.frames);
  const [picture, button, slider] = book.querySelectorAll("img, button, input");
  const show = () => (picture.src = frames[slider.value]);
  let timer = null;
  slider.addEventListener("input", show);
  button.addEventListener("click", () => {
    const advance = () => show((slider.value = (slider.valueAsNumber + 1) % frames.length));
    timer = timer ? clearInterval(timer) : setInterval(advance, 1000 / book.dataset.fps);
    button.textContent = timer ? "Pause" : "Play";
  });
}
