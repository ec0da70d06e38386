/** Things that a POST mostly creates, and deeds that it does. */
export const RECORDS = `
abandonment absence absences abstention acceptance acceptances accession accreditation accreditations accrual
acknowledgement acknowledgements acknowledgment acknowledgments acquisition activation activations addenda
addendum adjournment adjudication adjustment adjustments admission admissions adoption adoptions advance advances
affidavit affidavits affiliation agreement agreements allocation allocations allotment allotments amendment
amendments annotation annotations announcement announcements annulment answers appeal appeals applicants
application applications appointment appointments appraisal appraisals apprenticeship approval approvals
arbitration archival assignment assignments attachment attachments attendance attendances attendees attestation
attestations authorisations backorder backorders backup backups bailment ballot ballots ban bans beneficiaries
bequest bet bets bid bids billing blocks bonus bonuses booking bookings bookmark bookmarks boosts borrowing
bounties bounty broadcast broadcasts buyback buyout callout callouts calving campaigns cancelation cancellation
cancellations candidacy captures cashout cashouts certification certifications charge chargeback chargebacks
charges checkin checkins claim claims claps clawback clearance clockin clockout closure closures collaborators
commendation commendations comment comments commissioning commitment commitments compensation complaint complaints
concession confirmation confirmations consent consents consignment consignments consultation consultations
contract contracts contribution contributions conveyance correction corrections counterclaim counteroffer
counteroffers countersignature creation credits deactivation deactivations debit debits decision decisions
declaration declarations decommissioning dedication deduction deductions deed deferment deferral deferrals
delegation delegations deletion deletions delisting deliveries delivery demotion denial denials deployment
deployments deposit deposition deposits deprecation deregistration designation destruction detention disapproval
disbursal disbursement disbursements discharge discharges disclosure disclosures disconnection disenrollment
dislikes dismissal dismissals dispatch dispatches dispensation dispensations disposal disposals disposition
dispute disputes disqualification dissolution divestment donation donations downgrade downgrades downvote
downvotes dropoff dropoffs election embargo encounter encounters endorsement endorsements endowment enlistment
enquiries enquiry enrollment enrollments enrolment enrolments entrants erasure escalation escalations escrow
escrows eviction evictions exclusion exemption exemptions expense expenses expulsion expungement extension
failover favorite favorites favourite favourites feedback feedbacks feeding feedings fertilization filing filings
finalization fine fines flag flags follow follows foreclosure forfeit forfeiture forgiveness fork forks freeze
friendship friendships fulfillment fulfillments fulfilment fulfilments funding furlough garnishment gift gifts
giveaway grading graduation grant grants grievance grievances guarantee handoff handoffs handover handovers
harvests hire hires hiring hold holds immunization immunizations import imports impoundment incident incidents
indictment induction infraction infractions ingestion injunction inoculation inscription insemination insertion
inspections installation installations installment intake intakes intervention interventions interview interviews
investment investments invitation invitations invite invites invoice invoices invoicing irrigation issuance issues
kudos layoff layoffs lease leases leave leaves lending levy lien liens like likes liquidation liquidations loan
loans lock locks lodgement mailing mailings mandate mandates matriculation meetings membership memberships memo
memos merge merger merges message messages migration migrations mint mints moderation modification modifications
motion motions mutes naturalization negotiation nomination nominations notarization note notes notice nudge nudges
objection objections offboarding offer onboarding optin optins optout optouts order orders overrides overtime
pardon participation partnership patches payee payees payment payments payout payouts payrun payruns penalties
penalty permit permits petition petitions pickup pickups pins placement placements planting plantings plea
pleading pleadings pledge pledges posting postings postponement preapproval preauthorization preorder preorders
prepayment prepayments preregistration prescription prescriptions procurement promotion proposal proposals
provisioning publication publishing punch punches purchase purchases purge putaway quarantine ratification rating
ratings reaction reactions reactivation readmission reallocation reassignment reassignments rebate rebates
rebooking reboot rebuttal recall recalls recertification recharge recharges reclassification reconciliation
reconciliations recruitment rectification recusal redaction redactions redelivery redemption redemptions
redeployment reenrollment referral referrals refill refills refinancing refund refunds refusal registrants
registration registrations rehire reimbursement reimbursements reinstatement reinvestment reissue rejection
rejections release relocation remark remarks remediation reminder reminders remittance remittances removal
removals renewal renewals rental rentals repair repairs repayment repayments replacement replacements
replenishment replies reply repossession repost reposts reprimand requisition requisitions resale reschedule
rescheduling rescission reservation reservations resignation resignations restart restitution restock restocks
restoration restriction resubmission retirement retraction retweet retweets reversal reversals review reviews
revocation revocations rma rmas rollback rollbacks rollout rollouts rollover rsvp rsvps ruling sanction sanctions
seizure separation settlement settlements severance shares shipment shipments shoutout shutdown signature
signatures signing signoff signoffs signup signups sponsorship sponsorships spraying stakes staking submission
submissions subpoena subpoenas subscriber subscribers subscription subscriptions substitution substitutions
summons surrender suspension suspensions swaps takedown takedowns takeover tenancy tender tenders termination
terminations testimonial testimonials testimony ticket tickets timeoff timesheet timesheets tip topup topups trade
tradein transfer transfers transfusion transmittal treatment treatments unban unenrollment unsubscription upgrade
upgrades upload uploads upvote upvotes vaccination vaccinations verdict vesting veto violation voids volunteering
vote votes voting vouch wager wagers waitlist waiver waivers warrant webhooks withdrawal withdrawals withholding
worklog worklogs workorder workorders writeoff writeoffs writeup
`;
