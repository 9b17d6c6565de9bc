// A page opened from a file cannot read files, but it can load itself in a frame and be told the stamp there.
{
  const stamp = document.documentElement.dataset.stamp;
  if (window.name === "trikit-probe") {
    parent.postMessage(stamp, "*");
    window.stop();
  } else {
    const probe = Object.assign(document.createElement("iframe"), { name: "trikit-probe", hidden: true });
    const ask = () => {
      // A frame that is added anew leaves nothing in the history.
      probe.remove();
      probe.src = `${location.href.split(/[?#]/)[0]}?${Date.now()}`;
      document.body.append(probe);
    };

    addEventListener("message", (event) => {
      if (event.source !== probe.contentWindow || event.data === stamp) return;
      history.scrollRestoration = "manual";
      history.replaceState({ top: scrollY }, "");
      location.reload();
    });
    addEventListener("DOMContentLoaded", () => {
      /** @type {{top: number} | null} */
      const saved = history.state;
      if (saved) {
        scrollTo(0, saved.top);
        history.replaceState(null, "");
      }
      history.scrollRestoration = "auto";
      setInterval(ask, 700);
    });
  }
}
