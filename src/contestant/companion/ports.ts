export const DEFAULT_PORT = 10043;

/** The extension sends each problem as JSON to all of these, and to the custom ports in its options. */
export const EXTENSION_PORTS: readonly number[] = [1327, 4244, 6174, 10042, DEFAULT_PORT, 10045, 27121];
