// Runs before a page's own scripts, and counts what it is waiting for, so that a test need never sleep.
if (self === top) {
  const probe = { pending: 0, writing: 0, draws: 0, painterUrl: "", sight: [] };
  self.probe = probe;
  const ANSWERED_SOON = ["write", "receive", "draw"];

  self.Worker = class extends Worker {
    awaited = new Set();

    constructor(url, options) {
      super(url, options);
      this.url = String(url);
      this.addEventListener("message", ({ data }) => this.awaited.delete(data?.id) && probe.pending--);
    }

    postMessage(message, transfer) {
      if (message?.name === "adopt") probe.painterUrl = this.url;
      if (message?.details?.[0]?.kind === "sight") probe.sight = message.details[0].names;
      if (message?.name === "draw") probe.draws++;
      if (ANSWERED_SOON.includes(message?.name)) {
        this.awaited.add(message.id);
        probe.pending++;
      }
      super.postMessage(message, transfer);
    }

    terminate() {
      probe.pending -= this.awaited.size;
      this.awaited.clear();
      super.terminate();
    }
  };

  // The lab's runner is at the far end of a port.
  self.MessageChannel = class extends MessageChannel {
    constructor() {
      super();
      const [{ port1: port }, awaited] = [this, new Set()];
      const { postMessage, close } = port;
      port.addEventListener("message", ({ data }) => awaited.delete(data?.id) && probe.pending--);
      port.postMessage = (message, transfer) => {
        if (ANSWERED_SOON.includes(message?.name) && awaited.add(message.id)) probe.pending++;
        postMessage.call(port, message, transfer);
      };
      port.close = () => {
        probe.pending -= awaited.size;
        awaited.clear();
        close.call(port);
      };
    }
  };

  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (...details) {
    const begun = transaction.apply(this, details);
    probe.writing++;
    for (const end of ["complete", "abort"]) begun.addEventListener(end, () => probe.writing--);
    return begun;
  };

  // Resolves once so many frames in a row have passed with nothing pending and nothing drawn.
  probe.quiet = async (frames) => {
    for (let calm = 0, { draws } = probe; calm < frames; draws = probe.draws) {
      await new Promise(requestAnimationFrame);
      calm = probe.pending || probe.writing || probe.draws > draws ? 0 : calm + 1;
    }
  };
}
