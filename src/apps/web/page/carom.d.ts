// The module that Emscripten writes beside these files.

export interface Runtime {
  cwrap(name: string, result: string | null, parameters: string[]): (...values: unknown[]) => never;
  stringToNewUTF8(text: string): number;
  _free(pointer: number): void;
  FS: { readdir(folder: string): string[] };
  GL: {
    registerContext(context: WebGL2RenderingContext, options: { majorVersion: number }): number;
    makeContextCurrent(handle: number): boolean;
  };
}

export default function start(): Promise<Runtime>;
