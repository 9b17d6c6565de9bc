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
