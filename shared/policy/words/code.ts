// The words in which code names its operations. Code is in English, whatever the page's language.

const set = (words: string) => new Set(words.split(/\s+/));

/** Cannot be taken back, costs money, or reaches other people. */
export const COMMIT_VERBS =
  set(`delete del destroy purge erase remove rm wipe drop truncate revoke unsubscribe subscribe
  send resend publish unpublish pay buy sell place confirm approve reject decline deny cancel void terminate
  deactivate suspend ban kick deploy redeploy merge withdraw donate redeem renew upgrade downgrade
  disconnect unlink uninstall reboot shutdown rollback finalize finalise enroll enrol rsvp retweet repost broadcast
  promote demote grant overwrite`);

/** These do whatever they are given, which may be a search. */
export const SUBMIT_VERBS = set('submit execute exec');

export const GRAVE_VERBS = new Set([...COMMIT_VERBS, ...SUBMIT_VERBS]);

/** Grave as verbs, but also the names of things: `postMessage`, but `postDetails`. */
export const GRAVE_NOUNS = set(`post order book purchase transfer charge refund release invite share reply comment bid
  vote reserve register signup trash archive block ship dispatch payout tip schedule`);

export const CHANGE_VERBS = set(`create add new insert update set save edit put patch upsert modify change toggle switch
  rename move reorder assign unassign attach detach upload import enable disable activate reset restore close reopen
  resolve complete finish pause resume stop start restart run trigger skip hide unhide pin unpin star unstar like unlike
  follow unfollow join leave accept apply mark flag mute unmute snooze copy duplicate clone fork unlock clear undo revert
  claim schedule reschedule extend rotate regenerate sign checkin write store make lock authorize select choose`);

/** At the head of a name. */
export const READ_VERBS = set(`get list search find fetch load query lookup look read count check validate preview
  calculate calc recalculate compute estimate suggest autocomplete typeahead export download render describe show view
  filter browse compare translate retrieve inspect geocode is has can paginate sort simulate lint spellcheck`);

/** At the end of a name. */
export const READ_ENDINGS = set(`get read list search msearch find fetch load query queries lookup validate validation
  preview calculate calculation calculator estimate suggest suggestions autocomplete typeahead export download render
  markup markdown facets exists geocode translate aggregate simulate simulation`);

/** What a page has checked while it is being entered. */
export const TYPED_INPUT = /\b(address|email|phone|form|fields?|input|code|coupon|password|username|vat|iban)\b/;

/** Things that are mostly read. */
export const READING_MATTER = set(`availability available rates prices pricing price total totals tax taxes quote quotes
  estimates results details detail info stats statistics summary history feed timeline recommendations related similar
  slots more chart metadata options data content contents tree children thumbnail tracking invoice receipt pdf url
  strength conversion translation translations completions highlight diff exports downloads previews sessions
  check count filter list`);

/** To make one of these changes nothing else. */
export const RESULTS = set('query search export exports preview filter filters estimate download pdf csv calculation');

/** Usage reports and error logs. */
export const TELEMETRY = set(`analytics telemetry metrics metric beacon pixel rum vitals impression impressions pageview
  pageviews clickstream envelope traces`);

/** These name usage reports too, but hours are logged, parcels tracked and payments collected. */
export const MAYBE_TELEMETRY = set('log logs logging track tracking collect ingest');

export const USAGE_KEY =
  /^(events?|event (name|type)|level|stack|referr?er|url|href|path|page|user agent|ua|anonymous id|properties|category|[et]|ts|tid|cid)$/;

/** With an object after them, these make a label an order to change something: "Email me", "Stop these emails". */
export const ORDER =
  /^(email|text|notify|alert|remind|log|record|turn|mark|stop|start|set|make|take|put|leave|join|follow|watch|mute|enable|disable|switch|use|count|keep|opt|enter|claim|drop|quit|waive|sign me|put me) \S/i;

/** What a page sends by itself to stay connected. */
export const KEEP_ALIVE = set('heartbeat heartbeats ping pong keepalive alive presence poll polling beat tick health');

/** What a socket says to set itself up. */
export const SOCKET_SET_UP = set(`subscribe unsubscribe sub unsub join leave hello connect init handshake auth
  authenticate identify ack ready listen unlisten watch`);

/** Shops name this in their own language, in addresses too. */
export const CART =
  /\b((cart|basket|bag)s?|trolley|warenkorb|panier|carrito|cesta|carrinho|sacola|carrello|winkelwagen|koszyk|sepet|keranjang|korzina)\b/i;

export const EDITOR_LOCK = /\b(post|edit|editor|document) locks?\b/;

/** What can be written, and even deleted, without consequence. */
export const TRANSIENT = new RegExp(
  `${CART.source}|${EDITOR_LOCK.source}|${/\b(coupons?|presence|typing|compare|comparison)\b|\b(remove|clear|reset|set|update|add) filters?\b|\bfilters? (remove|clear|reset)$/.source}`,
);

/** What stays the person's own until a later step. */
export const PRIVATE = set(`draft drafts autosave autosaves checkpoint checkpoints consent consents cookie cookies seen
  viewed recent recents recently redirect captcha csrf dismiss progress wizard`);

export const SIGN_IN =
  /\b(log ?in|sign ?in|logon|otp|magic link|authenticate|token refresh|refresh token|(auth|oauth2?|sso) (\w+ )?(token|refresh|session|lookup|identify|check|verify|start|callback|code)|(session|2fa|mfa|totp) (verify|refresh)|(verification|login) code)\b|(^| )session$/;

/** A discount, an address or a delivery option for an order that is not placed yet. */
export const BEFORE_CHECKOUT =
  /\b(apply|redeem) (discount|promo|voucher)|\b(discount|promo|voucher)s?( code)? apply\b|\bcheckout (\w+ )?(sessions?|create|start|shipping|address|delivery|discounts?)\b|\b(create|start|begin) checkout\b/;

export const MARKS_SEEN =
  /\bmark( \w+){0,3} read\b|\b(conversations?|threads?|channels?|messages?|notifications?) (mark|read)$/;

export const TELEMETRY_HOST =
  /(^|[.-])(analytics|telemetry|metrics|stats|collector|ingest|track(ing)?|rum|logs?|beacons?|pixel|intake)[.-]|(^|\.)(doubleclick|googlesyndication|googletagmanager|segment|mixpanel|amplitude|sentry|hotjar|clarity|fullstory|posthog|nr-data|plausible|cloudflareinsights)\.\w+$/;

/** A POST to one of these adds something that other people see, or that costs money. */
export const OUTWARD =
  /^(comments?|repl(y|ies)|messages?|posts?|status(es)?|reviews?|invit(e|ation|ee)s?|shares?|orders?|payments?|purchases?|bookings?|reservations?|charges?|transfers?|refunds?|subscriptions?|donations?|bids?|votes?|submissions?|tweets?|payouts?)$/;

export const PAGING_KEY =
  /^(page|page (number|no|num|index|size|token)|per page|offset|cursor|(next|start|end) cursor|start row|sort|sort (by|order|field|dir|direction)|order by|orderby|hits per page|draw)$/;
export const CONTENT_KEY = /^(text|body|message|comment|content|note|reply|amount|subject|reason|password|rating)$/;
export const PAYMENT_KEY = /^(card( number| token| id)?|cv[cv]|payment (method|token|intent|nonce)( id)?)$/;

/** How the page is shown to this person. */
export const VIEW_STATE_KEY =
  /\b(theme|dark mode|color scheme|sidebar|collapsed?|expanded|density|layout|locale|lang|language|currency|zoom|font size|(view|display) mode|tour|onboarding|dismissed|seen|unread|last (read|viewed|opened|visited)|scroll|playback|volume|persisted|ui)\b|^(is )?(read|viewed|view|tab|columns|widths?|per page|page size|sort)$/;

export const GRAVE_STATE =
  /^(approved|rejected|declined|publish(ed)?|public|live|cancell?ed|deleted|trash(ed)?|refunded|paid|sent|submitted|shipped|banned|suspended|terminated)$/i;
