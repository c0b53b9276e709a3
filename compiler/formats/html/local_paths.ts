/** Detects a local file path, which is useless to a reader and may reveal the researcher's user name. */
export function isLocalPath(text: string): boolean {
  return /^["']?(?:(?:~\/|\/home\/|\/Users\/|[a-z]:[\\/]|\\\\\w|file:\/).*|\/[^\s/]+\/\S.*\.\w{1,5}["']?)$/i
    .test(text);
}
