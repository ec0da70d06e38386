export const USAGE = `Pillion lets an AI agent work in your own browser.

Usage
  pillion [flags]                    The MCP server, on stdio
  pillion install                    Set up your browsers and MCP clients
  pillion uninstall                  Undo that
  pillion doctor                     Check each hop of the link, and name the fix
  pillion call TOOL [JSON] [flags]   One tool call; JSON of "-" is read from stdin
  pillion run NAME [flags]           Run a saved flow, with no model. It takes --set key=value (repeatable),
                                     --rows FILE, --again and --allow-commits
  pillion skill                      Print the skill file, which teaches an agent with a shell

Flags of the server, of call and of run
  --guard MODE                       What a step that sends, pays or deletes needs: ask (default), strict, trust
                                     (default with --launch), read-only or off. PILLION_GUARD does the same;
                                     --allow-submit means off
  --watch follow|background          Show tabs as the agent opens them (default), or never take focus
  --allow-dir DIR                    A folder that uploads may read and saveTo may write. Repeatable
  --allow-dirs DIR...                For the server: the same, for several at once
  --allow-hosts a,b                  Only these hosts, with their subdomains
  --block-hosts a,b                  Never these hosts
  --secrets FILE                     Values for {{secret:NAME}}, each tied to its sites
  --allow-eval                       Turn on evaluate, inject and cookie values
  --profile core|browse|full         Which tools are listed. Default: browse
  --browser NAME                     Which connected browser profile to use
  --launch                           Start a browser of its own, with its own profile
  --headless, --browser-path PATH    How to launch it
  --register                         For the server: register with your browsers first, as install does
  --session NAME                     For call: keep a separate set of tabs and refs
  -h, --help    -v, --version

State and sockets are in ~/.pillion, or in PILLION_HOME.`;

/** A mistake on the command line. */
export class UsageError extends Error {}
