/** Words in the parameters of requests that change something. */
export const SETTING = `
accept acceptance accepted ack acknowledge acknowledged acknowledgement acl addendum addressee adjustment admin
agree agreed agreement alias allergies allocation allotment allow allowance allowlist amendment annotation
announcement answer appeal applicant appointee approval approve approved approver approvers assign assignee
assignees assignment attachment attachments attendance attendee attendees attest attestation authorizer autopay
autorenew avatar award backup ballot ban bank bcc beneficiary bet bic bid bidder billable billing bio biography
blocklist blurb body bonus bounty buyer byline cancellation caption cardholder cardnumber cause cc certificate
certify changelog changes charge cheque claimant clause collaborator collaborators collateral comment commentary
comments commit commitment compensation complainant complaint confirm confirmation confirmed consent consignee
consignor contribution correction cosigner counteroffer counterparty courier cover credential creditor cron
custodian cvc cvv deadline debit debtor decision declaration dedication deduction delegate delegatee deposit
deputy descr description designation diagnosis directive disbursement disclaimer disclosure disposition dispute
donation donor dosage dose due duedate effective emergency emoji enable enabled endorsement endorser enforce
enrollee entitlement escalation escrow evidence excuse executor exemption expiration expires expiry explanation
feedback findings firmware flag footer force forfeit fulfillment funding gift grade grant grantee grantor gratuity
greeting grievance grounds guarantor guardian handover headline heir hold holder iban idempotency idempotent ifsc
incident indemnity initials inspector installment instruction instructions insured invitation invite invitee
invitees inviter irreversible justification kin lessee lessor licensee lock logo maintainer mandate medication
membership memo mention message minutes moderator motion motivation msg narration narrative newname newpassword
nickname nomination nominee notary note notes notice notify objection observation offer optin optout outcome
override overwrite ownership payee payer payment payout penalty permanent permanently permission permissions
petitioner plea pledge policyholder praise premium prescriber prescription priority privacy privilege privileges
promotion pronouns proof proposal proration publish purge purpose quorum quota rating rationale reaction reason
reasons reassign rebuttal receipt receiver recipient recipients recurrence recurring referee referral refill
refills refund reimbursement rejection remark remarks remediation reminder remittance rename renewal replacement
replicas reply requester requestor resolution respondent restock retention reviewer reviewers revocation revoke
reward role roles rsvp ruling salary salutation sanction secret sender settlement severance shipper signatory
signature signed signee signer signers signoff slogan sponsor stake stipend subject submitter subscribe subscriber
substitute successor supervisor surcharge suspension swift tagline tenant termination testimonial testimony tip
title tracking transferee transferor treatment trustee upload urgency verdict vesting visibility void volunteer
vote voter wage wager waive waiver warranty watchers webhook winner withdrawal withholding witness witnesses
workaround writeoff
`;
