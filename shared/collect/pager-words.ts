// What pagers say, in the languages that the guard reads. A label must be one of these and little else:
// "Next page" turns a page, and "Next payment" does not.
import { foldText } from '../text/fold';

const PAGE =
  'page|results?|seite|pagina|pagine|strona|sayfa|halaman|trang|страница|страницу|сторінка|الصفحة|पृष्ठ|पेज|หน้า|페이지';
const GO_TO = 'go to|goto|show|view|the|zur|aller a la|ir a la|ir para a|vai alla|naar|на';

const NEXT = `next|older|older (?:posts|entries|items)|forward|weiter|nachste|vor|suivante?|siguiente|proxim[ao]|seguinte|successiv[ao]|avanti
  volgende|nastepna|dalej|sonraki|ileri|berikutnya|selanjutnya|tiep|tiep theo|sau|далее|дальше|вперед|следующая|следующую|далі|наступна
  التالي|التالية|अगला|ถัดไป|다음|下一?[页頁]|[后後]一?[页頁]|次へ?|次のページへ?|次の\\d+件|nasta|neste|næste|seuraava`;
const PREVIOUS = `prev|previous|newer|newer (?:posts|entries|items)|vorherige|precedente?|anterior|vorige|poprzednia|onceki|sebelumnya|truoc
  предыдущая|предыдущую|попередня|السابق|السابقة|पिछला|ก่อนหน้า|이전|上一?[页頁]|前へ|前のページへ?`;
const MORE = `more|(?:load|show|see|view|fetch|get) (?:\\d+ )?(?:more|older|next)(?: \\d+)?(?: \\p{L}+){0,2}|more (?:results|items|posts|stories)
  (?:mehr|weitere)(?: \\p{L}+)? (?:laden|anzeigen)|(?:voir|afficher|charger) plus.{0,20}|(?:ver|mostrar|cargar|carregar) ma(?:s|is).{0,20}
  (?:mostra|carica) (?:altr[io]|di piu).{0,20}|(?:toon|laad) meer|meer (?:laden|tonen|weergeven)|(?:pokaz|wczytaj|zaladuj) wiecej
  daha fazla.{0,12}|(?:muat|tampilkan|lihat) (?:lebih banyak|lainnya)|(?:xem|tai) them|(?:показать|загрузить) (?:еще|больше).{0,12}
  (?:показати|завантажити) (?:ще|більше)|(?:عرض|تحميل) المزيد|और (?:देखें|दिखाएं|लोड करें)|(?:ดู|โหลด|แสดง)เพิ่มเติม|더 ?보기
  (?:加载|查看|显示|載入|顯示)更多|もっと(?:見る|読み込む)|さらに(?:表示|読み込む)`;

function matcher(words: string, before = '', after = ''): (label: string) => boolean {
  const choices = (list: string) => foldText(list.replace(/\n\s*/g, '|')).replaceAll('\\p{l}', '\\p{L}');
  const pattern = new RegExp(`^(?:(?:${choices(before)}) ?)*(?:${choices(words)})(?: ?(?:${choices(after)}))*$`, 'u');
  // Arrows, dots and a count in brackets are trimmings.
  const bare = (label: string) =>
    foldText(label)
      .replace(/\(.*\)/, '')
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
      .trim();
  return (label) => label.length < 60 && pattern.test(bare(label));
}

export const isNextLabel = matcher(NEXT, `${GO_TO}|${PAGE}`, `${PAGE}|\\d{1,4}`);
export const isPreviousLabel = matcher(PREVIOUS, `${GO_TO}|${PAGE}`, `${PAGE}|\\d{1,4}`);
export const isMoreLabel = matcher(MORE, 'click to|tap to', 'please');
