console.log("a module that gives only types does not run");
export interface Unused {}
export class OnlyAType {}
