export interface Settings {
  /** The delay between the last change and validation. */
  readonly debounceMs: number;
  readonly isValidationEnabled: boolean;
  /** `synesisExplorer.diagnostics.enabled`, the switch of the VS Code extension. */
  readonly isExplorerSwitchOn: boolean;
}

export const DEFAULT_SETTINGS: Settings = {
  debounceMs: 300,
  isValidationEnabled: true,
  isExplorerSwitchOn: true,
};

const MAX_DEBOUNCE_MS = 60_000;

function getProperty(value: unknown, name: string): unknown {
  return typeof value === "object" && value !== null ? Reflect.get(value, name) : undefined;
}

export function areDiagnosticsEnabled({ isValidationEnabled, isExplorerSwitchOn }: Settings): boolean {
  return isValidationEnabled && isExplorerSwitchOn;
}

/**
 * `rawSettings` is the `synesis` section, or an object of sections. A section that it lacks keeps its `current`
 * values. Missing or invalid values within a section come from `defaults`.
 */
export function parseSettings(rawSettings: unknown, defaults: Settings, current = defaults): Settings {
  const isSection = ["debounceMs", "validation"].some((name) => getProperty(rawSettings, name) !== undefined);
  const section = isSection ? rawSettings : getProperty(rawSettings, "synesis");
  const explorerSection = getProperty(getProperty(rawSettings, "synesisExplorer"), "diagnostics");
  const fallback = section === undefined ? current : defaults;
  const debounceMs = getProperty(section, "debounceMs");
  const getFlag = (parent: unknown, defaultValue: boolean) => {
    const enabled = getProperty(parent, "enabled");
    return typeof enabled === "boolean" ? enabled : defaultValue;
  };
  return {
    debounceMs: typeof debounceMs === "number" && debounceMs >= 0
      ? Math.min(debounceMs, MAX_DEBOUNCE_MS)
      : fallback.debounceMs,
    isValidationEnabled: getFlag(getProperty(section, "validation"), fallback.isValidationEnabled),
    isExplorerSwitchOn: getFlag(
      explorerSection,
      (explorerSection === undefined ? current : defaults).isExplorerSwitchOn,
    ),
  };
}

/** A notification that names no section asks the server to request the settings. */
export function hasSections(rawSettings: unknown): boolean {
  return typeof rawSettings === "object" && !Array.isArray(rawSettings) &&
    Object.keys(rawSettings ?? {}).length > 0;
}
