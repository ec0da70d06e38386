export function startPerson(): void {}
