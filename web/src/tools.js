// `beatlane.convert` and `beatlane.verify`, for the console and for scripts. See src/web/tools.rs.

import { run } from "./frames.js";
import { receive } from "./intake.js";

/** @type {unknown} */
let request;
/** @type {{ Ok?: string, Err?: string }} */
let answer;

/**
 * @param {File[]} files
 * @param {(path: string) => unknown} about the first of them
 */
function ask(files, about) {
  request = about(`${receive(files.map((file) => [file.name, file]))}/${files[0].name}`);
  answer = { Err: "the game is not running" };
  run((program) => program.beatlane_tool());
  if (answer.Ok === undefined) throw new Error(answer.Err);
  return answer.Ok;
}

export const tools = {
  /** The chart of a map, as JSON. Files that go with it may follow. @type {(files: File[], difficulty?: string) => string} */
  convert: (files, difficulty) => ask(files, (path) => ({ convert: [path, difficulty ?? null] })),
  /** The result that a replay's inputs give, as JSON. It throws if that is not the stored one. @param {File} file */
  verify: (file) => ask([file], (path) => ({ verify: path })),
};

export const toolCalls = {
  request: () => request,
  /** @param {typeof answer} given */
  answer: (given) => void (answer = given),
};
