/** `WF_BOO-LKN` of `AVI:Line:WF_BOO-LKN`. */
export const localPart = (id: string): string => id.slice(id.lastIndexOf(':') + 1);
