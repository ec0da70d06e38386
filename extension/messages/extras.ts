export type StorageArea = 'local' | 'session';

export interface ExtrasApi {
  readStorage(params: { area: StorageArea }): [key: string, value: string][];
}
