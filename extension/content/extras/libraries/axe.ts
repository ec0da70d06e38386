import axe from 'axe-core';
import { shelf } from './loaded';

// Otherwise axe answers messages that the page posts, in order to work across frames.
axe.configure({ allowedOrigins: [] });
shelf.axe = axe;
