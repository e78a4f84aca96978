// What the window library's own script, gl.js, declares.

interface Program {
  memory: WebAssembly.Memory;
  main(): void;
  frame(): void;
  resize(width: number, height: number): void;
  allocate_vec_u8(length: number): number;
  on_clipboard_paste(address: number, length: number): void;
  beatlane_catch_up(): void;
  beatlane_work(): void;
  beatlane_tool(): void;
}

declare const canvas: HTMLCanvasElement;
declare var importObject: { env: WebAssembly.ModuleImports };
declare var wasm_memory: WebAssembly.Memory;
declare var wasm_exports: Program;
declare function UTF8ToString(address: number, length: number): string;
