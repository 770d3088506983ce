// Runs in the blank page of headless.py, and relays its packets to the site's paint worker.

async () => {
  const index = new DOMParser().parseFromString(await (await fetch("/")).text(), "text/html");
  const build = JSON.parse(index.getElementById("build").textContent);
  const site = (url) => new URL(url, location.origin).href;
  const worker = new Worker(site(build.paintWorker), { type: "module" });
  const call = (name, ...details) =>
    new Promise((resolve, reject) => {
      worker.onerror = () => reject(new Error("The painter did not start."));
      worker.onmessage = ({ data }) => data.id && (data.error ? reject(new Error(data.error)) : resolve(data.value));
      worker.postMessage({ id: 1, name, details });
    });
  const fonts = build.fonts.map((font) => ({ ...font, url: site(font.url) }));
  await call("adopt", {}, fonts);
  window.draw = async () => {
    const answer = await call("draw", await (await fetch("packet")).arrayBuffer(), {}, false);
    await fetch("answer", { method: "POST", body: new Blob(answer ? [answer] : []) });
  };
};
