export function startGuard(): void {}
