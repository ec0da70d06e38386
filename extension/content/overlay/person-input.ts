export function watchPerson(): void {}
