// Whether a site's message tells of a refusal or of a success, by its words.

export type Tone = 'refusal' | 'success';

const anyOf = (words: string) =>
  words
    .trim()
    .split(/\s*\|\s*/)
    .join('|');

/** Each entry is the start of a word. Scripts that have no spaces match anywhere. */
function patternOf(starts: string, anywhere: string): RegExp {
  return new RegExp(`(?<![\\p{L}\\p{M}])(?:${anyOf(starts)})|${anyOf(anywhere)}`, 'iu');
}

const REFUSAL = patternOf(
  `errors?\\b | fail | invalid | incorrect | required | already | must\\b | cannot | can[’']t | could ?n[o’']t | unable | denied | sorry |
  wrong | problem | missing | duplicate | unsuccess | rejected | refused | too (long|short|many|large) | try again |
  not (been |be )?(a |an )?(valid|allowed|permitted|saved|added|sent|created|found|available|accepted|recogni) | (is|been) taken |
  please (enter|correct|fix|choose|select|provide|fill) |
  fehler | fehlgeschlagen | ungültig | bereits | erforderlich | nicht | erreur | échec | déjà | obligatoire | impossible | pas\\b |
  inválid | no (es |se )?(válid|pudo|puede) | ya (existe|está) | obligatori | erro\\b | já (existe|está) | obrigatóri | não |
  errore | non (è )?valid | già | obbligatori | fout | ongeldig | bestaat al | verplicht | mislukt | błąd | nieprawidłow | już | wymagan |
  hata | geçersiz | zaten | zorunlu | ошибк | неверн | недопустим | уже | обязательн | не удалось | помилк | невірн | вже | не вдалося |
  gagal | tidak | sudah ada | wajib | lỗi | không | đã tồn tại | त्रुटि | अमान्य | विफल`,
  `错误 | 錯誤 | 失败 | 失敗 | 无效 | 無效 | 已存在 | 必填 | エラー | 無効 | 既に | 必須 | できません | 오류 | 실패 | 이미 | 필수 |
  ผิดพลาด | ไม่ | خطأ | فشل | غير صالح`,
);

const SUCCESS = patternOf(
  `success | added | saved | created | updated | sent\\b | submitted | published | deleted | removed | received | recorded | registered |
  booked | confirmed | complete | done\\b | thank |
  erfolgreich | gespeichert | hinzugefügt | erstellt | gesendet | danke | succès | enregistré | ajouté | créé | envoyé | merci |
  éxito | correctamente | guardad | añadid | agregad | cread | enviad | gracias | sucesso | salv[oa] | adicionad | criad | obrigad[oa]\\b |
  salvat | aggiunt | creat[oa] | inviat | grazie | opgeslagen | toegevoegd | aangemaakt | bedankt | zapisan | dodan | pomyślnie |
  başarıyla | kaydedildi | eklendi | успешно | сохранен | добавлен | спасибо | успішно | збережен | додан | berhasil | thành công | सफल`,
  `成功 | 已保存 | 已儲存 | 已添加 | しました | 完了 | 성공 | 되었습니다 | 완료 | สำเร็จ | بنجاح`,
);

/** `entered` are the row's own values, which a message may repeat and which say nothing of its fate. */
export function toneOfWords(text: string, entered: readonly string[] = []): Tone | undefined {
  const own = entered.reduce((rest, value) => (value.length > 2 ? rest.replaceAll(value, ' ') : rest), text);
  if (REFUSAL.test(own.replace(/\b(no|0|without) (errors?|problems?)/gi, ''))) return 'refusal';
  return SUCCESS.test(own) ? 'success' : undefined;
}
