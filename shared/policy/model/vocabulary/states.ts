/** What a record or a setting is set to. */
export const STATES = `
abandoned aborted absent abstained accepted accredited achieved acked acknowledged acquitted actioned activated
active addressed adjourned adjudicated administered admitted adopted allocated allowed allowlisted amended
annulled anonymized answered appealed appointed approved archived armed arrived assigned attended attending
attested authorised authorized awarded away backlogged backordered banned barred billable billed blacklisted
blocked blocklisted boarded booked bookmarked borrowed bounced busy canceled cancelled captured certified charged
checkedin checkedout claimed cleared closed collected commissioned committed complete completed compliant
concluded condemned confidential confirmed consented consumed contacted contested cordoned countersigned credited
cured damaged deactivated dead debited deceased declined decommissioned defaulted defective deferred delegated
deleted delinquent delisted delivered demoted denied departed deployed deposited deprecated deprovisioned
deregistered destroyed detached disabled disallowed disapproved disarmed disbursed discarded discharged
disconnected discontinued disliked dismissed dispatched dispensed disposed disputed disqualified dissolved done
dormant downgraded downvoted drained dropped duplicate elected embargoed employed enabled ended endorsed enforced
engaged enrolled escalated evicted excused executed exempt exempted expedited expelled expired expunged failed
favorited favourited featured filed filled final finalised finalized finished fired fixed flagged followed
following forbidden foreclosed forfeited forgiven forwarded fraudulent frozen fulfilled funded furloughed going
graded graduated granted halted handled harvested held hibernated hired idle ignored immutable implemented
impounded inactive incomplete ineligible inprogress inspected installed insured interested interviewed intransit
invalidated invited invoiced irrigated isolated issued jailed joined killed landed lapsed late launched leased
licensed lifted liked liquidated listed live locked lost maintenance mandatory married mastered maybe merged
migrated minted missed mitigated moderated monitored muted nominated noncompliant noshow notarized notified nsfw
obsolete occupied offboarded offered offline onboarded onhold online optedin optedout ordered overridden overruled
overturned packed paid parked passed paused penalized pending permanent permitted picked pinned placed planted
pledged posted postponed preapproved prepaid prescribed present prioritized private processed prohibited promoted
proposed protected provisioned public published purchased purged qualified quarantined queued ratified reactivated
readonly ready reassigned rebooked recalled received reconciled recovered redacted redeemed referred refunded
refused registered rehired reimbursed reinstated rejected released relisted remanded remediated remitted removed
renewed rented reopened repaid repaired repealed replaced replied reported repossessed rescheduled rescinded
reserved resigned resolved restocked restored restricted resubmitted resumed retained retired retracted returned
reversed reverted reviewed revoked sanctioned satisfied scheduled scrapped sealed seated secured seized sent
served settled shadowbanned shared shelved shipped shortlisted signed silenced skipped snoozed sold soldout solved
spam sponsored staked starred started sterilized sticky stolen stopped submitted subscribed succeeded superseded
suppressed surrendered suspended sustained tainted tardy tentative terminated throttled transferred trashed
treated triaged trusted unapproved unarchived unassigned unavailable unbanned unblocked unclaimed unconfirmed
undeliverable undone unenrolled unexcused unflagged unfollowed unfrozen uninstalled unlinked unlisted unlocked
unmuted unpaid unpinned unpublished unqualified unregistered unresolved unrestricted unshared unstarred
unsubscribed unsuspended untrusted unverified upgraded upheld upvoted vacant vacated vaccinated verified vested
vetoed vetted void voided voted waitlisted waived warned watched watching weaned whitelisted wiped withdrawn
withheld won wontfix writtenoff yanked
`;
