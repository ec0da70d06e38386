/** Words that, on a button or in the name of an operation, mostly stand for a lasting change. */
export const ACTS = `
aanmaken aanmanen aanvragen abandon abate abater abbestellen abbonati abbuchen abdicate abilita ablehnen abolish
abonar abonează abonneer abonner abonneren abonnieren abort abrogate abschreiben absolve abspeichern abstain
abstimmen accede accept accorder accorderen accredit accredita accreditare accrue acheter achită ack acknowledge
acquire acquista acquistare acquit acquitter acreditar activar activate activează activeer activer activeren
addebita addebitare aderir aderisci adhérer aditar adjourn adjudge adjudicar adjudicate adjuntar adjust adlandır
administer admit admitir admonish adopt adquirir advertise aendern afbestil afboeken affecter affiliate affirm
affix afiliar afkeuren afletteren afmeld afrekenen afsend afvis afwijzen agendar ajukan aktar aktifkan aktiflestir
aktifleştir aktivera aktivere aktivieren aktivoi aktivovat aktiválás aktivér aktywuj allega allekirjoita allocate
allot allowlist alocar alquilar alter alterar alugar aláírás amend amortizar anexar anlegen anmahnen annex
annotate annul anonimiseren anonimizar anonimleştir anonymise anonymiser anonymize ansøg anulacion anulación
anular apagar appeal append applaud appoint apportion approbation appropriate approuver approva approvare
approvazione approve aprobacion aprobación aprobar aprobă aprovacao aprovar aprovação arbitrate archivar archive
archiveer archiver archiveren archivia archiviare archivieren archivovat archiválás archiwizuj arhivează arkistoi
arkiver arkivera arkivere arm arquivar arraign arrematar arrendar arrest arrogate arsipkan arsivle arşivle asenna
asignar assegna assegnare assent assign assigner assinar associar associate assumi ativar atribuie atribuir attach
attaint attend attest attestera attiva attivare attribuer auction aufladen ausbuchen auslagern ausstempeln
austragen austreten auszahlen authorise autoapprove autoassign autoclose autodelete autofix autoinvest automerge
autopay autopublish autorenew autoreply autoriser autoriseren autorizar autorizza autorizzare autoryzuj autoscale
autuar avbestill avboka averbar avow avregistrer avregistrera avslag avslå avvis avvisa award ayrıl ayırt backdate
backfill backorder backport backup bagisla bailout balas ban banear bangding banir banish bankroll banna bannir
baocun baoming baptize bar barter basvur bayar bağışla başvur beantragen beantwoord beantwoorden beantworten
beauftragen befriend befördern beglaubigen begleichen beitreten bekrachtigen beli benachrichtigen bequeath
bereitstellen berlangganan bestel bestellen bestil bestill bestow beställ besvar bet betaal betala betale betalen
bevilja bevollmächtigen bewaar bewaren bewilligen bezahlen beëindigen bid bill bind birlestir birleştir blackhole
blacklist blocca bloccare blochează block blockera blockieren blocklist bloker blokir blokkeer blokker blokkeren
bloquear bloquer boeken bogfør bohui boka bokför bokføre bond book bookmark boost boot bootstrap borrow bottle
breed bribe broadcast buat buchen bulkdelete bulkedit bulkupdate bump burn bury buy buyback buyout cabut cadastrar
cairkan calificar cancel cancelamento cancellare cancellazione candidatar candidati canjear canonize capitulate
cashier cashin cashout castrate catalogue cede censor censure certifica certificar certificeren certifier certify
cevapla charge chargeback charter chastise checkin checkpoint cherrypick chgrp chmod chown christen christianize
chuangjian chuku chumon chuumon chuyenkhoan chuyentien chặn circulate claim clap clawback cleanup clockin clockout
clone closeout cloturer clôturer coauthor cobrar codify cogalt coinsure collateralize colonize comentar commandeer
commander commend comment commenta commenter commission commit commute comp compartilhar compartir compensate
complain complete compost comprar comprare comptabiliser concede conceder concedi conciliar conclude condemn
condividi confer confirm confiscate conquer conscript consecrate consent consign consolidate constitute construct
consume consummate contabilizar contabilizza contest contratar contribute convene convey convict convidar convocar
copyright cordon correct corrigir cosign cosponsor counterbid counterclaim countermand counteroffer countersign
countersue craft crea crear creare create credenciar credit creditar crediter crediteren creeaza creează creer
cremate criar crosspost crowdfund crown créditer créer cull cumpara cumpără curate curtail cutover daftarkan daka
dakoku dangky daoru datcho dathang deaccession deactivate deactiveer deactiveren deaktiver deaktivere deaktivieren
deaktivoi deaktivovat deallocate dearchiveren deauthorise deauthorize debar debit debitar debiter debiteren
deblochează deblokkeren debloquer decapitalize decentralize decertify declare declareren declassify declaw decline
decommission decontaminate decouple decree decriminalize dedicate deduct dedupe deduplicate deescalate defederate
defer deferir deflag defragment defray defriend defrock defund dehire dehorn deidentify deinstall deinstallieren
del delega delegar delegare delegate delegeren delegieren deleguer deletar delete delink deliquify delist deliver
delock demerge demitir demobilise demobilize demolish demonetize demote denationalize denegar denounce denunciar
deny denylist depersonalize deplacer deplete deploy deport depose deposit depositar deprecate deprioritize
deprovision depubliceren depublier depublish deputise deputize dequeue derecognize deregister deregulate
derestrict desabilitar desabonner desactivar desactiver desaprobar desarchivar desarquivar desasignar desassociar
desativar desbloquear descadastrar deschedule descredenciar desembolsar desensitize desfiliar deshabilitar
designar designate desinscrever desinscrire desinstalar despachar despatch despedir despublicar destage destock
destrancar destroy destruir desuscribirse desvincular detach detain dethrone detruire devalue devolve devolver
devret deworm dezabonează dezactivează dezaktywuj diffuser difundir dinggou disabilita disable disaffiliate
disallow disapprove disarm disassociate disattiva disattivare disavow disband disbar disburse discharge discipline
disclaim disconnect discontinue disdetta disdici disdire disembark disenfranchise disenroll disentitle disgorge
dishonor dishonour disinfect disinherit disinstalla disiscriviti dislike dismantle disown disparar dispatch
dispensar dispense dispose dispossess dispute disqualify dissociate dissolve distratar distribute distruggi divert
divest divulgar doar domiciliar donar donate dondur doneer doneren dongjie doorsturen downgrade downrank downscale
downsize downvote doładuj drain drawdown dropship dun duplica duplicar duplicate dupliceren dupliquer duplizieren
duyet duyệt duzelt débiter débloquer décaisser déclarer déléguer déplacer déployer déposer dépublier désabonner
désactiver désarchiver désinscription désinscrire désinstaller détruire déverrouiller düzelt earmark efetivar
effectuate einbuchen einladen einlagern einloesen einlösen einreichen einschreiben einspielen einstempeln
einzahlen eject elect electrify elevate elimina eliminacion eliminación eliminar eliminare eliminate eliminazione
elimină elküld eltávolítás elutasít elutasítás email emancipate embalm embargo embark embaucher emettere emetti
emit emite emitir empanel empenhar employ empower enable enact encaisser encaminhar enchant enchérir encomendar
encumber endorse endossar endow endre enforce enfranchise engage engelle engrave enjoin enlist enqueue enregistrer
enrol enroll enshrine entfernen enthrone entitle entlassen entomb entregar entrust entsorgen entsperren entziehen
entériner enviar envoyer equip eradicate erase erect ersetzen erstat erstatt erstatten ersätt erteilen escalate
escaleren escheat escriturar escrow eskalieren establish estornar estorno estä etkinlestir etkinleştir euthanize
evacuate evadi evict excise excluir exclure exclusao exclusão excommunicate exempt exercise exhume exile exonerar
exonerate expatriate expedier expedir expedite expel expend expense expire expropriate expulsar expunge expurgar
expédier extend exterminate extinguish extradite eşitle fabu facturar facturează facturer factureren fahuo
failback failover fakturer fakturera fakturere fakturieren fasong fatturare faturalandir faturalandır faturar fave
favorite favourite fax federate feed feliratkozás felmondás feltöltés fenpei fertilise fertilize feshet fesih
festschreiben fiatteren fichar filiar finalise finalize fire firmar firmare fix fizetés fjern flag flush flyt
flytt flytta follow forbid forcepush foreclose forfeit forge forgive fork formalise formalizar formalize forny
fornye fortify franchise freeze freigabe freigeben freischalten fukuan fulfil fulfill fumigate fund fundraise
furikae furikomi furlough fusionar fusionner förnya gabungkan gamble garnish gazette gegenzeichnen gem genehmigen
genggai gewaehren gewähren ghép giahan gift give godkann godkend godkjenn godkjenne godkänn goedkeuren gonder
gorevlendir goumai grabar graduate graft grandfather grant gravar greenlight greylist guarantee guardar guidang
gutschreiben gán gönder gönderin görevlendir gộp gởi gỡ gửi habilitar hacchuu haiki haishin hakkou halt handoff
handover hapus harddelete harden hardreset harvest hassou hatch hatchu heal hebing hedge henkin henko henkou
henpin henshin heractiveren hernoem hernoemen herroepen herstarten herunterfahren hexiao hezhun hibernate hinin
hire hoantien hochladen homologar homologuer hospitalize hotfix hozon hozzárendelés huankuan huikuan huren hylkaa
hylkää hypothecate hyvaksy hyvitä hyväksy ilet ilmoittaudu immobilise immobilize immunise immunize impanel impeach
implant implantar implement impor import importa importar importare importeer importer importera importeren
importieren importuj importă impose impound imprison impugnar imzala imzalayın inactivate inaktivera inativar
inaugurate inboeken incarcerate incassa incasseren incinerate incorporate incur indberet indbetal indeferir
indemnify indenture indict indienen indsend induct inflict infuse ingest inhabilitar inject inklokken innbetal
innsend innvilg inoculate inoltra inoltrare inplannen inschakelen inschrijven inscrever inscribe inscribir
inscribirse inscrire inseminate insert instalar install installa installer installeren installieren instate
institute insure inter intercede intern internar intervene intimar intrekken intubate inutilizar invalidate
invertir invest investir invia inviare invita invitar invitare invite inviter invită invoice inwisselen irrigate
irtisano iscrivi iscriviti isolate issue jail jettison jiaofei jiebang jihuo jinyong join journalize jovahagyas
jual jubao jujue julkaise jóváhagy jóváhagyás kaipiao kaiyaku kakin kakutei kaldir kaldır kanseller kargola katil
katıl kaufen kaydedin kaydet kaydol kessai khoá khóa kichhoat kick kifizetés kilitle kill kirala kirim kirimkan
kirjaa kjøp kjøpe knight kommentieren konyu koop kopen koppelen korvaa koukai koukuan kounyuu koupit kuendigen
kuittaa kuldes kup kupuję kyakka kyoka köp közzététel køb küldés kündigen kündigung ký lagre laheta lahjoita
laminate lancar lançar laskuta layoff lease leave lefoglalom legalise legalize legislate leiratkozás lemondás lend
letiltás lettrer levy liberar licencier license licenzia licitar lift like liquidar liquidate litigate litter
livrer loan lock lockdown lockout lodge loeschen loot lukitse lunasi luo luu lähetä létrehozás löschen löschung
lưu machtigen mahnen mail maksa makulera mandate manifestar manufacture mark marry masshou matricular matriculate
medicate megrendelem membayar membeli memorialize memorizza menghapus mengirim mentes mentés menyetujui menyimpan
merge mesclar migrar migrate mint mitigate mitätöi mkdir mobilise mobilize moderate modificar modificare modifică
modifier modify monetise monetize mortgage moshikomi mothball moushikomi move mow mua muhasebeleştir mulch mute
muuta myy myönnä módosítás mời nachbestellen nack nadaj nadpisz nahrát naptien nationalise nationalize naturalise
naturalize negotiate neustarten neuter neutralize nimeä noleggia nomear nominate nonaktifkan notarise notarize
notificar notifier notify nudge nuke nullify nyukin nyuukai nyuukin nạp nộp objednat obligate obliterate obsolete
octroyer odblokovat odblokuj odeslat odinstaluj odnów odpowiedz odrzuc odrzuć odstranit odvolat offboard
offentliggør offer offload omboeken omdøb onayla onaylama onaylayın onboard ondertekenen ontbinden ontgrendelen
ontkoppelen ontslaan opheffen oplac opprett oppsigelse opret opschorten opsig opslaan optin optout opublikuj
opwaarderen opzeggen opłać ordain orphan osta otorgar oust outbid outlaw outorgar outsource overboeken overbook
overcharge overdragen overdraw overfør overføre overhaul overmaken overpay override overrule overschrijven
overstock overturn overwrite oyla paga pagar pagare paraferen parapher parcelar pardon park parole partager
participate partilhar pasiflestir pasifleştir pasteurise pasteurize patch patent pawn pay paydown payer paylas
paylaş payoff payout penalise penalize perforate perform permit perpanjang persist peticionar petition pheduyet
pillage pindahkan pizhun plaatsen place plant plateste plead pledge plough plow plunder plătește podepsat podpisz
poista poke pollinate portabilizar poslat postala postar postdate postpone postular postuler poweroff poweron
powiadom pozvat praise preallocate preapprove preassign preauthorise preauthorize prebook precertify preempt
preenroll prefund preleva prelever prelist prenota prenotare prenotify prenumerera preorder prepay prepend
prepurchase preregister prescrever prescribe prescribir prescrire prescrivi presell preselling prioritise
prioritize privatise privatize proclaim procure prodat prodloužit prohibit prolong prolonger promote promouvoir
promover promulgate promuovi propagate propose proroga prorogue prorrogar proscribe prosecute protect protestar
protocolar protocolla provision provisionar prune przedłuż przekaż przelej przenieś przeslij prześlij przydziel
przypisz prélever pseudonymize puanla pubblica pubblicare publicar publiceer publicera publiceren publicise
publicize publică publier publikasikan publikovat publikuj publiser publish publizieren pujar punch punish
purchase purgar purge purger push putaway płacę přejmenovat přeposlat převést přiřadit qianshu qiyong quarantine
quash quitação quittieren radera radicar radier raid raise rambursează ratificar ratifier ratify raze react
reactivar reactivate readmit readopt reaffirm reageer reagendar reageren reajustar reaktivieren reallocate
realocar reappoint reapportion reapprove rearchive rearm reasignar reassign reativar reatribuir reattach
reauthorise reauthorize rebadge rebalance reban rebase rebid rebill rebind reblog rebond rebook reboot rebrand
rebuild rebut rebuy recadastrar recalibrate recall recant recapitalize recategorize recedi receitar receive
recertify recetar recharge recharter rechazar reclaim reclassify recollateralize recommission recommit recomprar
reconcile reconduire reconfigure reconsign reconvene record recorrer recoup recreate recredit recruit rectify
recusar recuse recycle redact reddedin reddet redeem redelegate redeliver redenumește redeploy redeposit
redesignate redispatch redistribute redomicile redrive redémarrer reelect reembolsar reemplazar reemploy reenable
reencaminhar reenlist reenrol reenroll reentitle reenviar refer refile refill refinance refit refloat reforge
refreeze refuel refund refunder refurbish refuse refuser regift registar register registrar registrarse registrati
registreer registrer registrera registreren registrieren registrovat regrade regrant regularise regularize
rehabilitate rehire rehome rehouse rehypothecate reimage reimburse reimport reincorporate reindex reingest
reinitiate reinscribe reinstall reinstate reinsure reintegrar reinvest reinvia reinvite reinvoice reissue reject
rejeitar rejeter rejoin rekey rekisteröidy relabel relancer relaunch release relegate relet relicense relink
relinquish relist relocate relock remand remanejar remarcar remarry rembourser remediate remind remint remit
remitir remocao remodel remonetize remortgage remove remover remoção remplacer remunerate rename renegociar
renegotiate renew renombrar renomear renominate renommer renotify renounce renouveler renovar renovate rent
renumber renvoyer reoffer reopen repack repackage repaint repair reparent repartition repassar repatriate repave
repay repeal repin replace replanifier replant repledge replenish replicate reply repondre repossess repost repot
represcribe reprice reprieve reprimand reprioritize reprocess reprogramar repropose reprovar reprovision
republicar republish repudiate repurchase repurpose requalify requeue requisition reregister rerelease reroll
reroute resale reschedule rescind rescindir reseal reseat reseed resell resend reservar reserve reserveer reserver
reserveren reservieren resettle resgatar reshard reshare reshelve reship resign resiliation resilier resit resow
respawn respec respinge respingere respingi respond responder respray ressarcir restack restake restamp restart
restate restaurar restaurer restituer restituir restituisci restock restore restrict restructure resubmit
resubscribe resupply resurface resurrect resync retag retain retake retender retificar retirar retire retitle
retourneren retournieren retract retrain retransfer retransmit retransmitir retrench retrigger retrofit retweet
reupload revaccinate revalue revert revest revise revive revoca revocar revocare revocă revogar revoke revoquer
revote reward rework rewrite rezervovat rezervă rezerwuj reziliază rezone riassegna riattiva riavvia rifiuta
rifiutare rimborsa rimborsare rimozione rimuovere rimuovi rinnova rinnovare rinomina rinominare riscatta rispondi
rm rmdir rollback rollout rollover rsvp rubricar ruku ruttien réactiver réaffecter réceptionner régler répondre
réserver résiliation résilier révoquer rút sabotage sacar sack sacrifice sakujo sakusei saldar salva salvage
salvar salvare salveaza salvează samenvoegen sanction sashimodoshi satin satın sauvegarder save sblocca sbloccare
scal schorsen schvalit schválit scrap scuttle seal secede secure securitize sedate seed segnala seize selg sell
semneaza semnează send senkronize sentence sequester sequestrate setor settle setujui sever shadowban shanchu
shangchuan shangjia share shear shelve shenpi shenqing shiharai shinsei ship shomei shonin shortlist shoukyo
shounin shred shukka shukkin shutdown shuusei sideload signaler signer signera signere signieren signoff signup
siirrä sil silence silin silme simpan sincronizar sincronizza skapa skasuj skicka skomentuj slash slaughter slet
slett slette smazat smelt snooze sobrescrever sobrescribir softdelete sokin solder solemnize solicit sollecita
solliciteren sonlandir sonlandır soshin sospendere sospendi sostituisci sottoscrivere sottoscrivi soufu soukin
souscrire soushin sovrascrivi sow spara spawn spay spedire spedisci speichern spend spenden sperr sperren spindown
spinup sponsor sposta spostare spray sprzedaj spärra spær squash stake stamp star stemmen sterge sterilise
sterilize stilllegen stipulate storna stornare stornează storneren stornieren stornierung stornovat storten stow
strike stwórz subcontract subdelegate sublease sublet sublicense submeter subpoena subrogate subscrever subscribe
subsidise subsidize subskrybuj substituir substitute sue summon sunset supersede supplant suppress suppression
supprimer suprimir surcharge surrender suscribir suscribirse suspend suspender suspendieren suspendre sustituir
swear sweep switchover synchroniseren syndicate sztornózás sälj sælg sửa tag tahsil taikai taint takedown takeover
tallenna tame tandatangani tangguhkan tanımla tarifar tasi taşı teardown teisei teishutsu televerser tender tensou
terbitkan terminate terugbetalen terugstorten testify thanhtoan thank thaw throttle thuhoi tilaa tilbagebetal
tilbagekald tilbakebetal tilbakekall tildel tildele tilldela tilmeld timbrar tingyong tip tithe tixian toekennen
toewijzen tolak tombstone topup torisage torles toroku toukou touroku továbbítás trade trademark tramitar trancar
transact transfer transferer transferir transferă transfuse transférer transmettre transmit transmitir transmute
transplant transplantation transship trasferire trasferisci trash trasladar trasmetti traspasar treat triage
trimite truncate tuchoi tugaskan tuiding tuihuo tuikuan tweet téléverser törlés töröl tạo tặng ubah udbetal udgiv
udostępnij ueberschreiben ueberweisen uhradit uitbetalen uitklokken uitnodigen uitrollen uitschakelen uitschrijven
ulozit uložit umbenennen umbuchen umlagern umtauschen unaccept unack unacknowledge unadopt unaffiliate unallocate
unappoint unapprove unarchive unassign unassociate unattach unattend unauthorize unban unbar unbill unbind
unblacklist unblock unbond unbook unbookmark unboost uncancel uncertify unclaim uncommit uncomplete unconfirm
uncordon undang undelegate undelete undeploy undeprecate underskriv underwrite undesignate undispatch undock
unencumber unendorse unenrol unenroll unequip unescalate unexpire unfave unfavorite unfavourite unfeature
unfinalize unflag unfollow unfreeze unfriend unfulfill unfund unggah ungrant unhold unieważnij unignore uninstall
uninvite unisci unjail unjoin unlabel unlicense unlike unlink unlist unlock unmark unmatch unmerge unmonitor
unmount unmute unpair unpark unpause unpay unpin unpledge unpost unprotect unprovision unpublish unquarantine
unreact unreblog unreconcile unregister unreject unrelease unreport unrepost unreserve unresolve unrestrict
unretire unretweet unrevoke unsave unschedule unseal unseat unsend unset unsettle unshare unshelve unship unsign
unsilence unsnooze unspam unstake unstar unsub unsubmit unsubscribe unsuppress unsuspend untag untaint
unterschreiben unterzeichnen untrack untrash untrust unverify unvoid unvote unwatch unwhitelist upd update upgrade
uphold upload uploaden uprate uproot upsert upsize upvote usun usunąć usuwanie usuń utalás utbetal utbetala utsted
utworz utwórz uwagaki uzat vacate vaccinate vacuum valtuuta varaa vastaa vend vender vendere vendi vendre
verbannen verbuchen vergrendelen verkaufen verkopen verlaengern verlenen verleng verlengen verlängern vernichten
vernietig vernietigen veroeffentlichen verordnen verplaats verplaatsen verrouiller versare verschicken verschieben
verschreiben verschrotten versenden verser versturen verstuur vervang vervangen verwijder verwijderen verzend
verzenden veröffentlichen vest veto vidarebefordra videresend vincular vinde virer visszatérítés visszavonás void
volunteer voorschrijven vota votar vote voter vouch vrijgeven vypovědět vystavit vytvorit vytvořit vásárlás välitä
wager waitlist waive warn wean weigeren weiterleiten welcome wgraj whisper whitelist widerrufen wiederherstellen
wijzigen wipe wire withdraw withhold wound wplac wpłać write writeback writedown writeoff wycofaj wypisz wyplac
wypowiedz wypłać wyrejestruj wyslij wystaw wysłać wyślij xiadan xiajia xiaohui xinzeng xiugai xoa xoá xuatban
xufei xóa yanitla yank yanıtla yaoqing yasakla yatir yatır yayinla yayımla yayınla yedekle yetkilendir yichu yolla
yoyaku yuding yuyue zaakceptuj zablokovat zablokuj zagłosuj zahlen zaimportuj zainstaluj zaksieguj zaksięguj
zamawiam zamitnout zamow zamítnout zamów zap zapisać zapisz zaplac zaplatit zapros zaproś zapłać zarchiwizuj
zarejestruj zarezerwuj zastąp zatwierdz zatwierdzić zatwierdź zawieś zaúčtovat załóż zbanuj zduplikuj zeroize
zertifizieren zgłoś zhifu zhuanfa zhuanzhang zhuce ziekmelden zimmetle změnit zniszcz zrezygnuj zuofei zuordnen
zurückerstatten zurückweisen zurückziehen zusammenfuehren zusammenführen zustellen zuteilen zuweisen zveřejnit
zwróć zárolás átnevezés átutalás ändern ändra äänestä återbetala återkalla çoğalt écraser înregistrează öde ödendi
ödeyin överför überschreiben überweisen ısmarla șterge έγκριση αγορά ανάθεση ανάκληση ανάληψη αναστολή
αντικατάσταση απεγγραφή απενεργοποίηση αποθήκευση αποκλεισμός αποστολή απόρριψη αρχειοθέτηση αφαίρεση δημιουργία
δημοσίευση διαγραφή δωρεά εγγραφή εγκατάσταση ενεργοποίηση εξόφληση κατάθεση καταγγελία καταχώρηση καταχώριση
κλείδωμα κράτηση μεταφορά μεταφόρτωση μετονομασία οριστικοποίηση πληρωμή προώθηση πρόσκληση συγχώνευση τιμολόγηση
τροποποίηση υπογραφή активировать активувати аннулировать анулювати арендовать архивировать архівувати видалити
вилучити возместить восстановить выдать выплатить выставить відкликати відписатися відправити відхилити
деактивировать деактивувати делегировать дублировать забанить заблокировать заблокувати забронировать забронювати
заверить заказать заменить замовити записать записаться заплатить запросити зарегистрировать зарегистрироваться
зарезервировать зареєструвати затвердити зачислить зберегти змінити изменить импортировать исключить купити купить
надіслати назначить начислить объединить одобрить оплатити оплатить оприходовать опубликовать опублікувати
ответить отвязать отгрузить отказать отклонить отключить отозвать отписаться отправить оформить передать
перезаписать перезапустить переименовать перейменувати переказати переместить перемістити переназначить перенести
переслати переслать перечислить погасить погодити подать поделиться подключить подписать подписаться пожаловаться
пожертвовать поповнити пополнить привязать пригласить придбати призначити прикрепить приостановить провести
проголосовать продати продать продлить прокомментировать підписати підписатися разблокировать разместить разослать
расторгнуть розблокувати розірвати согласовать создать сохранить списати списать сплатити створити стереть
сторнировать схвалити уведомить уволить удаление удалить уничтожить установить утвердить імпортувати דחה דחייה
הזמן הירשם הסר הסרה העבר העברה העלה הפקד הפקדה הקצה הרשמה השבת השעה התקן חסום חסימה חתום חתימה ייבוא יצירה לשלם
מחיקה מחק מחקו משיכה פרסום פרסם קנה רכוש רכישה שלח שלחו שליחה שלם שמור שמירה שמרו תשלום أرسل أرشفة إرسال إزالة
إصدار إنشاء إيداع احجز احذف احفظ ادفع ارسال استرداد استيراد اشتر اشتراك اعتماد اعتمد انشر بيع تبرع تجديد تسديد
تعديل تعطيل تعيين تفعيل توقيع حجز حذف حظر حفظ دعوة دفع رفض سحب سداد شراء فسخ نشر अनुमोदित अपलोड अवरुद्ध अस्वीकार
अस्वीकृत आमंत्रित आयात आवंटित खरीदें ख़रीदें चुकाएं जमा ट्रांसफर डिलीट दान नवीनीकरण निकासी निलंबित निष्क्रिय
पंजीकरण प्रकाशित बनाएँ बनाएं बेचें ब्लॉक भुगतान भेजें भेजो मंज़ूर मिटाएँ मिटाएं संशोधित सहेजें सेव सौंपें
स्थानांतरित स्वीकृत हटाएँ हटाएं हस्ताक्षर アップロード インストール インポート 上传 上傳 上書 上架 下单 下架 举报
予約 付与 付款 作废 作成 保存 修改 修正 停止 停用 儲存 充值 入会 入库 入庫 入札 入金 公開 再起動 再送 冲销 冻结
凍結 出品 出库 出庫 出荷 出金 分配 创建 删除 刪除 削除 剥奪 割当 却下 卸载 发布 发表 发货 发送 取下 取込 合并 吊销
否認 启用 啟用 回复 売却 変更 失効 委任 安装 审批 寄付 審批 导入 封禁 差戻 廃棄 开票 归档 復元 応募 打刻 打卡 打款
扣款 批准 承認 投票 投稿 报名 抹消 押印 拒绝 招待 指派 振替 振込 捐赠 捺印 提出 提现 撤回 支付 支払 新增 更改 替换
有効化 核准 核销 汇款 決済 決裁 注册 注文 消去 消込 激活 無効化 申請 申请 申込 発注 発行 発送 登録 發佈 發送 盖章
破棄 確定 禁用 移管 移除 签字 签收 签署 精算 納付 統合 締結 绑定 续费 缴费 署名 群发 落札 複製 覆盖 解冻 解封 解約
解绑 解锁 訂正 計上 許可 註冊 課金 譲渡 订购 購入 購買 购买 転送 轉帳 转发 转账 过账 返信 返品 返金 还款 退会 退款
退订 退货 送付 送信 送金 通報 邀请 部署 配信 重启 销毁 锁定 预约 预订 駁回 驳回 가입 거부 거절 게시 결재 결제 교체
구독 구매 구입 기부 날인 납부 답장 덮어쓰기 등록 마감 말소 매도 매수 반려 반품 발급 발송 발주 발행 배정 배포 변경
병합 보내기 복원 복제 부여 비활성화 삭제 상신 상환 생성 서명 설치 송금 수정 승인 신고 신청 양도 업로드 연장 예매
예약 위임 이관 이체 입고 입금 입찰 재시작 재전송 저장 전달 전송 접수 정정 정지 제거 주문 지급 지불 차단 철회 체결
초대 출고 출금 충전 탈퇴 투표 파기 폐기 할당 해약 해지 허가 확정 환불 활성화 회수 회신 후원
`;
