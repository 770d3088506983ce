// What the page and its two workers say to each other, and what the builder tells them.

/** Calls `on_<kind>` of the room in Python. */
export type RoomEvent = { kind: string; data?: ArrayBuffer; [detail: string]: unknown };

/** The header of the packet that answers an event. */
export type Reply = {
  view: Record<string, any>;
  awake: boolean;
  working: boolean;
  problem?: string;
  news?: string;
  effects?: [name: string, ...details: any[]][];
  drawings?: Drawing[];
};

export type WorkerLike = {
  onmessage: ((event: any) => void) | null;
  onerror: ((event: any) => void) | null;
  postMessage(message: any, transfer: Transferable[]): void;
  terminate(): void;
};
/** `admit` gives what the page may act on, or throws. */
export type Isolation = { worker: WorkerLike; room: string; admit(reply: Reply): Reply };

export type Drawing = { surface: string; ops: [name: string, ...details: any[]][]; firstBuffer: number };
export type Screen = { width: number; height: number; ratio: number };
export type Camera = [x: number, y: number, span: number];
export type InkSetup = { camera: Camera; pen: number; copies: number[][]; size: number[] | null; detail: number };
export type Tone = {
  ground: number[];
  inks: number[];
  paper: boolean;
  cover: number;
  exposure: number;
  glow: number;
  grain: number;
  transparent: boolean;
};

export type PointStyle = { place: number[]; radius: number; weight: number };

export interface Ink {
  wipe(setup: InkSetup, width: number, height: number): void;
  add(segments: Float32Array, keep: number, seconds: number): void;
  scatter(points: [x: Float32Array, y: Float32Array, tints: Uint8Array], style: PointStyle): void;
  develop(tone: Tone): void;
  settled(): Promise<void>;
  readonly lost: boolean;
}

export type Download = { url: string; bytes: number };
export type Runtime = {
  loader: string;
  glue: string;
  wasm: Download;
  stdlib: Download;
  numpy: Download;
  engine: Download;
  rooms: Download;
  wholeStdlib: Download;
  wholeNumpy: Download;
  /** The offline cache's name. An isolated engine has none. */
  cache: string;
  /** Whether a service worker has the files. */
  offline: boolean;
  /** After Retry, since the browser may have kept a broken file. */
  afresh: boolean;
};
export type Font = { family: string; style: string; url: string };

/** Written into each page. Its URLs are relative to `root`. */
export type Build = {
  root: string;
  room: string;
  engineWorker: string;
  paintWorker: string;
  writerWorker: string;
  /** In the lab. */
  runner: { worker: string; frame: string; view: string[]; ops: string[] };
  runtime: Runtime;
  fonts: Font[];
  languages: Record<string, string>;
  overture?: { moving: string; still: string };
};

declare global {
  /** Filled in from Python when the shim is bundled. */
  const INKS: number;
  const PREVIEWS: {
    known: { links: string[]; colours: string; picture?: string; frame?: number[] }[];
    palettes: Record<string, string>;
    usual: string;
    ofSeeds: string[];
  };
  const GLOW_REACH: number;
  const LARGEST_FILE: number;
  const JOURNAL: string;
  const WORK: string;
  const BACKUP: { suffix: string; largest: number };
  const SEGMENT_FLOATS: number;
  const POINT_FLOATS: number;
  const MARK_FLOATS: number;
  const MARK_SHAPES: { disc: number; glow: number; ring: number; streak: number };
  /** In workers only, so the DOM's types lack it. */
  class FileReaderSync {
    readAsText(blob: Blob): string;
  }
  var orbits: { python(source: string): Promise<any> };
}
