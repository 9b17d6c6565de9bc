// Shows each drawing as it nears the screen, so that a large deck opens at once.
{
  /** @param {Element} drawing */
  const show = (drawing) => {
    const waiting = drawing.querySelector("noscript");
    if (waiting) waiting.outerHTML = waiting.textContent || "";
  };
  const drawings = document.querySelectorAll(".drawing");
  const observer = new IntersectionObserver(
    (entries) => entries.filter((entry) => entry.isIntersecting).forEach((entry) => show(entry.target)),
    { rootMargin: "100% 0px" }
  );
  drawings.forEach((drawing) => observer.observe(drawing));
  addEventListener("beforeprint", () => drawings.forEach(show));
}

// A switch leaves the reader at the same picture, and stays as it is set when the page is loaded again.
{
  const bar = document.querySelector(".switches");
  const switches = Array.from(document.querySelectorAll("input"));
  const key = `trikit switches ${location.pathname}`;

  /** @param {HTMLInputElement} changed */
  const keepPlace = (changed) => {
    changed.checked = !changed.checked;
    const below = bar ? bar.getBoundingClientRect() : new DOMRect();
    const figures = below.top > 0 ? [] : Array.from(document.querySelectorAll("figure"));
    const first = figures.find((figure) => figure.getBoundingClientRect().bottom > below.bottom);
    const top = first ? first.getBoundingClientRect().top : 0;
    changed.checked = !changed.checked;
    if (first) scrollBy(0, first.getBoundingClientRect().top - top);
  };
  for (const input of switches) {
    input.addEventListener("change", () => {
      keepPlace(input);
      sessionStorage.setItem(key, switches.filter((it) => it.checked).map((it) => it.id).join());
    });
  }
  const saved = sessionStorage.getItem(key);
  if (saved !== null) switches.forEach((input) => (input.checked = saved.split(",").includes(input.id)));
}
