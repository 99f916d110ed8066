// A video's poster is a telling frame, since the first is often bare. A hidden twin goes and finds it,
// so the video itself stays at its start. A page opened from a disk may draw that frame, but not read it.
/** @param {HTMLVideoElement} video */
function givePoster(video) {
  const twin = Object.assign(document.createElement("video"), { preload: "metadata", muted: true });
  const poster = Object.assign(document.createElement("button"), { className: "poster", ariaLabel: "Play" });
  const picture = poster.appendChild(document.createElement("canvas"));
  poster.addEventListener("click", () => video.play());
  twin.addEventListener("loadedmetadata", () => (twin.currentTime = twin.duration * 0.45), { once: true });
  twin.addEventListener("seeked", () => {
    Object.assign(picture, { width: twin.videoWidth, height: twin.videoHeight });
    picture.getContext("2d")?.drawImage(twin, 0, 0);
    if (!video.played.length && video.paused) video.after(poster);
    twin.removeAttribute("src");
    twin.load();
  }, { once: true });
  video.addEventListener("play", () => poster.remove(), { once: true });
  twin.src = video.src;
}

const nearby = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting) continue;
    nearby.unobserve(target);
    givePoster(/** @type {HTMLVideoElement} */ (target));
  }
}, { rootMargin: "400px" });
for (const video of document.querySelectorAll("video")) nearby.observe(video);

document.addEventListener("play", ({ target }) => {
  const players = [...document.querySelectorAll("video"), ...document.querySelectorAll("audio")];
  for (const other of players) if (other !== target) other.pause();
}, true);

for (const book of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".flipbook"))) {
  const frames = JSON.parse(book.dataset.frames ?? "[]");
  const [picture, button, slider] = [book.querySelector("img"), book.querySelector("button"), book.querySelector("input")];
  if (!picture || !button || !slider) continue;
  const show = () => (picture.src = frames[slider.value]);
  const advance = () => {
    slider.valueAsNumber = (slider.valueAsNumber + 1) % frames.length;
    show();
  };
  let timer = 0;
  slider.addEventListener("input", show);
  button.addEventListener("click", () => {
    clearInterval(timer);
    timer = timer ? 0 : window.setInterval(advance, 1000 / Number(book.dataset.fps));
    button.textContent = timer ? "Pause" : "Play";
  });
}

// From a disk, the browser would open the file instead.
document.addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a[download]");
  if (!link || location.protocol !== "file:") return;
  const address = link.getAttribute("href") ?? "";
  const held = JSON.parse(document.getElementById("embedded")?.textContent ?? "{}")[address];
  if (held === undefined) return;
  event.preventDefault();
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(held), (char) => char.charCodeAt(0))]));
  const download = decodeURIComponent(address.slice(address.lastIndexOf("/") + 1));
  Object.assign(document.createElement("a"), { href, download }).click();
});
