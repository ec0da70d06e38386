// A script of its own, injected into a frame when it is first given Markdown.
import { renderMarkdown } from '#shared/values/markdown';
import { loadedMarkdown } from './markdown-loaded';

loadedMarkdown.render = renderMarkdown;
