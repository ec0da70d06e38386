import * as z from 'zod';

// Compiled validators need eval, which the extension's content security policy forbids.
z.config({ jitless: true });

export { z };
