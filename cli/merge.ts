import { mergeShards } from "../course/grade/gradebook.ts";
import { publish } from "./publish.ts";

export async function mergeCommand(folders: string[], { output }: { output: string }): Promise<void> {
  await publish(await mergeShards(folders, output), output);
}
