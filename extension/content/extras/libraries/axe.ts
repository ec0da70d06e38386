import axe from 'axe-core';
import { loaded } from './loaded';

// Otherwise axe answers messages that the page posts, in order to work across frames.
axe.configure({ allowedOrigins: [] });
loaded.axe = axe;
