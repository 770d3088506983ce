"""Looks inside the painter, and makes it behave as on other devices."""

from browser.studio_steps import expose

# Gives a test the painter's GL context, and counts the objects that it holds.
WATCH_GL = """() => {
  const gl = WebGL2RenderingContext.prototype, { drawArrays } = gl;
  gl.drawArrays = function (...details) { self.drawnWith = this; drawArrays.apply(this, details); };
  self.held = 0;
  for (const kind of ["Texture", "Framebuffer", "Buffer", "Program"]) {
    for (const [verb, change] of [["create", 1], ["delete", -1]]) {
      const plain = gl[verb + kind];
      gl[verb + kind] = function (thing) {
        if (change > 0 || thing) self.held += change;
        return plain.call(this, thing);
      };
    }
  }
}"""
LOSE_CONTEXT = """() => new Promise((done) => {
  drawnWith.canvas.addEventListener("webglcontextlost", () => setTimeout(done));
  self.loser = drawnWith.getExtension("WEBGL_lose_context");
  loser.loseContext();
})"""
RESTORE_CONTEXT = """() => new Promise((done) => {
  drawnWith.canvas.addEventListener("webglcontextrestored", () => done());
  loser.restoreContext();
})"""


def watched_painter(tab):
    painter = tab.painter_worker()
    painter.evaluate(WATCH_GL)
    expose(tab, 0)
    return painter


def before_painter(site, script):
    site.faults["assets/paint-"] = lambda own: b"{" + script.encode() + b"}" + own
