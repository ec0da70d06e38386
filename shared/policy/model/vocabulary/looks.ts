/** Words that mostly stand for showing, finding or computing something. */
export const LOOKS = `
abas abfrage abfragen abrir abrufen acceder accedere accedi accueil aceder acessar achar acompanhamento acompanhar
afdrukken afdrukvoorbeeld affichage afficher affina affiner afiseaza afișează afschrift aggregate agrandir
agrupamento agrupar aide aiuto ajuda ajutor ampliar analisa analisar analise analisi analisis analiz analiza
analizar analizza analyse analyser analyseren analysieren analyze anasayfa andamento animate anleitung
anmeldeseite annai annuaire anschauen ansehen ansicht anteprima anterior antevisao antevisão anticipate anzeigen
análise análisis apercu aperçu approx approximate apri aprire ara arama ascertain atrás audition aufklappen
auflisten auflistung ausblenden ausdrucken auskunft ausloggen ausrechnen auswerten auswertung auswertungen
autenticacao autenticación autenticazione autenticação autentificare authentification autocompletar autocomplete
autocomplétion autodetect autofit autosize autosuggest average ayrıntı ayrıntılar ayuda baca bacheca backcast
backtest backtrack balancete bandingkan bangzhu bannhap bantuan baobiao baocao bareme barème beautify
bejelentkezés bekijk bekijken benchmark berakna beranda berechnen berechnung beregn beregne beregner beregning
bereken berekenen berekening bericht berichte berikutnya beräkna beräkning beschikbaarheid betrachten bieudo
bijiao bilan bin binarize bisect bitácora bla bladeren bladzijde blaettern blur bläddra blättern boloc borrador
borradores bozza bozze brainstorm brighten brouillon brouillons browse bucketize bul bunseki busca buscador buscar
buscas busqueda böngészés búsqueda calc calcola calcolare calcolatore calcolatrice calcoli calcolo calcul
calculadora calcular calculate calculateur calculatrice calcule calculeaza calculează calculer calculette calculo
calculos calculs calendario calendrier calendário canasta canonicalize caogao cari carrello carrinho carrito
catalogo catalogus catálogo cauta cautare caută cennik center centre cerca cercare cesta cesto cesuan cetak chakan
chart chaxun chazhao check chercher chiffrage chitiet chizu chouhyou chronik chronologie chuushutsu ciornă cite
classement classifica classify cluster cmp collapse collate colonne colonnes colorize colourise columnas colunas
comparacao comparador comparaison comparar comparateur comparatif comparativa comparativo comparatore comparação
comparație compare comparer compară comprehend comprimi compute concat concatenate concepten confronta confrontare
confronto conhecer conjugate connexion consult consulta consultar consultare consultas consultazione consulter
contraer contrast conv conversor convert convertisseur convertitore convolve correlate cotacao cotar cotação
cotizador cotizar count coș cronologia cronología crosscheck crossfilter crosstab cruscotto cuadrícula czytaj
cálculo cálculos căutare cứu další dangnhap dangxuat danhsach daochu daralt darken darstellung dayin debug
decipher decode decompile decompose decompress deconnexion deconvolve decouvrir decrypt deduce defocus deinterlace
demangle demo demodulate demonstrate demonstrativo demystify denglu denoise deobfuscate depict derive desaturate
desc descarcă descarga descargar descarregar describe descubrir deselect deserialize desglose detailansicht
detalhamento detalhar detalhe detalhes detalii detaljer detalle detalles detay detaylar detect determine
detokenize detrend dettagli dettaglio diagramm diff differentiate dig dim directorio diretorio diretório
disambiguate disassemble discern discover display disponibilidad disponibilidade disponibilita disponibilitate
disponibilite disponibilità disponibilité disponibilités dissect distill distinguish ditu divide dl dokum
doorzoeken dostepnosc dostępność download downloaden downsample draf drill drilldown drillthrough drillup
druckansicht drucken drukuj dryrun duibi durchsuchen déconnexion découvrir défiler déplier détail détails döküm
dölj echo edellinen einblenden eingrenzen einkaufskorb einkaufswagen einklappen einloggen einsehen einzelheiten
ekspor eksport eksporter eksportere eksportuj ekstre elaborate elenca elenchi elenco elonezet elucidate előnézet
előzmények előző emulate encode encontrar enlarge entrar entwuerfe entwurf entwürfe enumerate envision equate esci
esconder esikatsele esikatselu espandi espiar esplora esplorare esporta esportare esportazione est estadistica
estadisticas estadística estadísticas estatistica estatisticas estatística estatísticas estimacion estimación
estimar estimare estimat estimate estimateur estimativa estimativas estimer estratto etsi etsuran eval evaluate
examinar examine exemplify exibicao exibir exibição exists exp expand expandir explain explode explorar explore
explorer export exportacao exportación exportar exportação exporteer exporter exportera exporteren exportieren
exportovat exportálás exportă extract extraction extracto extrapolate extrato eyeball facet factorize fanye fenxi
fenye fetch feuilleter fiche filialfinder filter filteren filtern filtr filtra filtragem filtrar filtrare filtre
filtreaza filtrează filtrele filtreler filtrer filtrera filtrere filtrering filtres filtri filtro filtros
filtrovat filtrowanie filtruj filtry filtrér find finden finn fit flatten flip fly fmt focus fold folhear forecast
foresee forhåndsvis forhåndsvisning forrige forside framskriving fullscreen föregående förhandsgranska
förhandsvisning gailan gaisan gaiyo gaiyou galerie galería galleria gauge gecmis gegenüberstellung genişlet
gennemse geocode geolocate geschiedenis get geçmiş gids giohang giris giriş gizle giỏ glance glimpse glob glosario
glossaire glossario glossário goruntule gorunum goster goto gouwuche gozat grafici grafico graficos grafiek
grafieken grafik graph graphique graphiques grelha grep griglia grille groeperen group grupla gruppieren grupuj
gráfica gráfico gráficos guess guida guolv gusuan görüntüle görünüm göster gözat găsește hae haku hakutulokset
halaman handleiding handlekurv handlevogn harita hash hasil help hent herberekenen herunterladen hesapla hesaplama
hesaplayıcı hienthi highlight hikaku hilfe hint historia historial historico historie historiek historik historikk
historique histórico hitta hitung hjelp hjälp hjælp hledat hochrechnung hojear horaires horarios horários hover
huansuan huizong hulp humanize hyoji hyouji hyphenate ichiran identifier identify illustrate impressao impressão
imprimer imprimir incele indicadores indicateurs indicatori indice indietro indir indkøbskurv infer inflect
informazioni informe informes ingrandisci inicio inklappen inlog inloggen inloggning innlogging innsyn inquire
insatsu inspect interpolate interpret interroga interrogate interrogazione interroger introspect invert
investigate inzage inzicht inzichten inzien inzoomen início istatistik istatistikler istoric isvalid itemise
itemize iterate itinéraire jaaroverzicht jamfor jelajahi jiansuo jieguo jisuan joukyou jump juxtapose jämför
järjestä kaartweergave kaato kago kalendarz kalender kalkulacja kalkulacka kalkulation kalkulator kalkulačka
kalkulieren kalkuláció kalkulátor kalkyl kalkylator kansan karsilastir kartenansicht kartvisning karşılaştır
karşılaştırma katalog katso keiro keisan kekka kengetallen kennzahlen kensaku keranjang keres kereses keresés
kereső kesfet ketqua keşfet kimutatás kirjaudu kirjautuminen kiếm klad kladd kladde kladder kladversie kolommen
kolonner kolumny kontoauszug kontostand kontoudtog kontoutskrift korzina kosar kosik koszyk koszyka kosár kosárba
kouho košík kundvagn kurv kuuseki kê következő lacak lajittele laporan laske laskelma laskuri leer lees leggere
leggi leia leitura lekérdezés lemmatize ler lesen letöltés lezen lichsu liebiao lihat lijst lijsten lijstweergave
linearize lint lire lishi list lista listado listados listagem listagens listar listas listaus liste listele
listen listenansicht lister listes listesi listevisning listino listázás listă lisätiedot liulan load localiser
localizador localizar localização localize locate logar logboek logind logowanie loguearse lommeregner look
lookahead lookup ls luettelo luonnos læs lọc maandoverzicht magnify mandje map mapa mappa masquer maximise
maximize measure megjelenítés megtekintes megtekintés meisai melihat mencari merkliste merkzettel mingxi
miniaturas miniature minify minimise minimize mitsumori modoru mokuji moni montrer mophong mostra mostrar mostrare
multiply mulu métricas müsaitlik nachladen nachschlagen naechste naeste nahled najít narabikae narrate narrow
nascondi nastepna następna następny navegacao navegar navegação naviga navigate navigeren naviguer nayta
nedlasting neste nháp normalise normalize nouveautés novedades novidades novità nslookup nyomtatás náhled nápověda
nächste nästa näytä næste oblicz obliczenia observe ocr ocultar odswiez odśwież ohje oku oldal omrekenen onceki
onglet onizleme ontdek openen openingstijden ophalen oppslag oppsummering opslag opsummering opvragen opzoeken
orari orbit ordenacao ordenar ordenação ordinamento orient ostoskori oszacuj otchet oturum otworz otwórz outline
ouvrir overblik overlay oversigt oversigter oversikt oversikter overview overzicht overzichten ozet pagina
paginacao paginacion paginación paginar paginate paginazione paginação pagine paginering pagină paihang painel
paixu palmarès pan panier pano panorama panoramica paraphrase parcourir parse peek peep peer pencarian penyaring
perbandingan percorrer percorso perhitungan perkiraan peruse pesquisa pesquisar pesquisas pestaña piilota ping
pinpoint piszkozat pivot planilha plattegrond play playback plot pluralize pobierz podglad podgląd podrobnosti
podsumowanie poisk pokaz pokaż poll pomoc ponder poprzedni poprzednia pore porovnat porownaj portada porównaj
porównanie porównywarka pratinjau precalculate precedent precedente precheck precompute predict prefetch prefill
preflight prehled preisrechner preload prerender presign prettify prevalidate preventivatore prever previa preview
previsao previsione previsioni previsualisation previsualiser previsualizacion previsualización previsualizar
previsualize previsão previzualizare print printen probe probelauf procházet procura procurar proefberekening
prognose prognosticate prognoza proiezione projecao projeção pronounce pronóstico proofread prorate prosmotr
prospetto proxima proximo proyección przeglad przegladaj przegląd przeglądaj przelicz précédent précédente prévia
prévision prévisions prévisualisation prévisualiser próxima próximo pulpit página páginas pålogging předchozí
přehled přihlášení qingdan qry quantify quantize query quickfind quicklook quicksearch quickview qushi raadpleeg
raadplegen rafraichir rafraîchir raggruppa raming ranglijst rapoarte rapor raporlar raport raportit raportti
raporty raporu rapport rapportage rapportages rapporten rapporter rapports rascunho rascunhos rasterize
rastreamento rastrear rastreio rastreo read reanalyze recalc recalcular recalculate recalculer recap recapitulatif
recenter recentre recheck recherche rechercher recherches rechner recite reckon recognise recognize recolhido
recommend recompute recount redisplay redraw reestimate reevaluate refetch refilter refinamento refinar refine
reflow refocus reformat refrescar refresh regress regroup regrouper rehearse rekap rekenhulp rekenmachine
rekentool relatorio relatorios relatório relatórios releve relevé reload render rendezés rendiconto renseignements
repertoire rephrase replay replier replot reportes reportistica reproject repérer requery rerank reread rerender
resample rescale research reshape reshuffle resoconto resultados resultaten resultats resumen resumo retrace
retrieve reveal revisit rewind rezultate rezumat ricalcola ricerca ricercare ricerche riepilogo rili
rimpicciolisci rincian ringkasan rintraccia rireki risultati riwayat rizhi robocza roguin romanize routenplaner
rozwiń rummage rutenett récapitulatif répertoire résultats részletek răsfoiește saatavuus sacola sagasu
samenvatting sammanfattning sammendrag sammenlign sammenligning sammenlikn sample sansho sanshou sapxep saring
sayfa sayfalama scadenzario scan scaricare schaetzung schatten schatting scheda schnellsuche schätzen schätzung
scopri scorri scour scout scroll scrub scrutinize search sebelumnya see seek segment seguimiento seguinte seite
seiten selaa sendungsverfolgung sepet sepete sepetim serialize sestava seuraava seznam seřadit sfoglia sfogliare
shaixuan sharpen shiborikomi shindan shisan shisuan shitagaki shitu shokai shosai shoukai shousai shouye show
shrink shuaxin shuffle shukei shutsuryoku shuukei sida sift siguiente sim simplify simula simulacao simulace
simulacion simulación simulador simular simulare simulasi simulasyon simulate simulateur simulatie simulatore
simulazione simulação simulações simule simulează simuleer simuler simulera simuleren simulering simulieren
simuloi simülasyon singularize sintesi sirala siralama sivu skim skjul sledzenie slice slugify smooth sniff soeg
sok solve sommaire sommario sonraki sonuclar sonuçlar sorgu sorgula sorgulama sort sorteaza sortează sorteer
sortera sortere sorteren sortering sortieren sortierung sortowanie sortuj sortér sosanh souhrn sousuo spalten
speak speculate spell spellcheck spis spisok sporing spočítat spy srch srovnání stampa stampare startpagina
startseite stat statistica statistiche statistici statistiek statistieken statistik statistiken statistikk
statistiky statistique statistiques statisztika statystyka statystyki stem stima stimare storico stringify strona
stránka study stáhnout stöbern subtotal subtract successiva successivo suchbegriff suche suchen suchergebnisse
sugerencias sugestoes sugestões suggerimenti suggest suggesties suii suivant suivante suivi sum sumario summarise
summarize sumário suodata suodatin surf symulacja symulator symuluj synopsize synthese synthèse szczegoly
szczegóły szimuláció szkic szukaj szures számítás szűrés szűrő sách sánh sök söka sökning sökresultat søg
søgeresultater søgning søk søke søkeord søkeresultater sütunlar süz sırala sıralama tabblad tabel tabela tabelas
tabell tabella tabelle tabla tableau tablero tablo tabulate tahmin tail taixuong takaisin takvim tally találatok
tampilan tampilkan tarifrechner taslak taslaklar tegels telecharger telusuri temukan tendances terug test testlauf
thongke thống tijdlijn tilastot tilbage tilbake tilgjengelighet tillbaka tilt timkiem tinhtoan tipărește tisk tiết
toelichting tokei tokenize tonen tongji tongquan toon total toukei tour traccia tracciamento trace traceren
traceroute tracuu trang trangchu transcribe translate transliterate transpile transpose traverse treffer trend tri
triangulate trier trogiup troli troubleshoot trouver trova trovare try trước tsugi tsuiseki tubiao tulosta
typeahead typeset télécharger tìm tính ubicar uchiwake udskriv ueberblick uebersicht uitdraai uitklappen uitleg
uitloggen uitrekenen uitzoomen ukryj umrechnen umrechnung umsätze uncollapse uncompress uncover unduh unescape
unfilter unfocus unfold unfurl ungroup unhighlight unminify unpivot unselect unsort unzoom uoctinh uppslag
upsample urldecode urlencode următoarea următor urutkan utforsk utkast utlogging utloggning utregning utskrift
validate varukorg vectorize vedere vedi veja ver verberg verbergen verfeinern verfijn verfijnen verfuegbarkeit
verfügbarkeit vergelijk vergelijken vergelijker vergelijking vergleich vergleichen vergrößern verkennen
verkleinern verlauf verslag vertaile vertailu ververs verversen verzeichnis vetrina vezi view vignettes vind
vinden vis visao visionner visit visning visor vissza vista visualisation visualise visualiser visualizacao
visualizacion visualización visualizador visualizar visualização visualize visualizza visualizzare visualizzazione
visura visão vitrine viz vizualizare vocalize voir volgende vollbild volltextsuche voltar volver voorbeeld
voorpagina voorvertoning voransicht vorherige vorige vorschau vorschläge vyhledat vyhledavani vyhledávání
vypočítat výpis výpočet výsledky walk warenkorb weergave weergeven weigh weiterlesen whois widen widok winkelmand
winkelmandje winkelwagen winkelwagentje wstecz wyciąg wydruk wykaz wykres wylicz wyloguj wyniki wyswietl wyszukaj
wyszukiwanie wyszukiwarka wyświetl xem xemtruoc xiangqing xianshi xiazai yakınlaştır yardim yardım yazdir yazdır
yhteenveto yleiskatsaus yosoku yuce yuedu yulan zaloguj zandaka zeigen zeitleiste zestawienie zhaiyao zhanshi
znajdz znajdź zobacz zobrazit zoek zoeken zoeker zoekopdracht zoekresultaten zoekterm zonglan zoom zoomer zoomin
zoomout zpět zuklappen zurueck zurück zusammenfassung zwiń áttekintés çevirici ébauche înapoi önceki öneriler
önizle önizleme összehasonlítás összesítés översikt özet überblick übersicht řazení śledzenie ανάλυση αναζήτηση
αναφορές αποτελέσματα απόκρυψη βοήθεια διαθεσιμότητα είσοδος εκτίμηση εκτύπωση εμφάνιση εξαγωγή επισκόπηση επόμενη
επόμενο εύρεση ιστορικό καλάθι κατάλογος λήψη λίστα λεπτομέρειες πίσω περιήγηση προβολή προεπισκόπηση προηγούμενη
προηγούμενο προσομοίωση προσχέδιο πρόχειρο σελίδα στατιστικά σύγκριση σύνοψη ταξινόμηση υπολογισμός φίλτρα φίλτρο
φιλτράρισμα анализ аналитика аналітика вид войти вход вхід выгрузка выйти выписка вычислить відстеження главная
график группировка деталі диаграмма довідка довідник докладніше друк експорт експортувати журнал зведення звіт
звіти знайти искать история календарь калькулятор каталог колонки конвертер корзина корзину кошик масштаб
моделирование назад найти наличие наступна обзор обчислити огляд отследить отслеживание отфильтровать отчет отчеты
отчёт отчёты перегляд переглянути перелік перечень печать подбор подобрать подробнее подробности поиск показати
показать помощь попередня порівняння порівняти посмотреть посчитать пошук предпросмотр предыдущая предыдущий
приховати прогноз просмотр просмотреть распечатать рассчитать расчет расчёт реестр результати результаты
розрахувати розрахунок свернуть сводка симулятор симуляция симуляція скачать скрыть следующая следующий смотреть
сортировать сортировка сортування сортувати список справка справочник сравнение сравнить статистика столбцы
сторінка страница таблица увійти фильтр фильтровать фильтры фільтр фільтрувати чернетка черновик черновики читать
шукати экспорт экспортировать історія דוח דוחות הבא הדפסה הורדה היסטוריה הצג הצגה הקודם השוואה השווה התחברות חיפוש
חישוב חפש חפשו טיוטה ייצוא כניסה מחשבון מיון מיין מסנן מצא סטטיסטיקה סיכום סימולטור סימולציה סינון סל סנן עגלה
עיון עמוד פרטים צפה צפייה רשימה תוצאות תצוגה إحصائيات إظهار ابحث احسب استعراض استعلام البحث التالي التفاصيل الدخول
السابق السلة بحث تحليل ترتيب تصدير تصفح تصفية تفاصيل تقارير تقدير تقرير تنزيل حاسبة دخول رجوع سلة صفحة طباعة عرض
فرز فلتر قائمة قارن محاكاة مسودة معاينة مقارنة ملخص نتائج अगला अनुमान अवलोकन आंकड़े इतिहास कार्ट कैलकुलेटर
क्रमबद्ध खोज खोजें खोलें गणना छाँटें टोकरी डाउनलोड ड्राफ्ट ढूँढें ढूंढें तुलना दिखाएँ दिखाएं देखें निर्यात पढ़ें
परिणाम पिछला पूर्वावलोकन पृष्ठ पेज प्रिंट फ़िल्टर फिल्टर ब्राउज़ मसौदा लॉगिन विवरण विश्लेषण सारांश सिमुलेशन सूची
かご エクスポート カタログ カレンダー カート グラフ サインイン シミュレーション シミュレーター ソート ダウンロード
ダッシュボード チャート フィルタ フィルター プレビュー ヘルプ ページ ランキング リスト レイアウト レポート
ログアウト ログイン 一覧 上一页 下一页 下書 下書き 下載 下载 並び順 並べ替え 並替 予測 估算 余额 候補 先頭 全屏
内訳 再表示 出力 分析 分组 分页 列印 列表 刷新 前へ 前頁 匯出 印刷 历史 参照 图表 地図 地图 報表 对比 导出 展开
展示 展開 履歴 布局 帮助 帳票 总览 戻る 打印 打开 报表 抽出 拡大 换算 排序 排行 探す 推移 換算 搜寻 搜尋 搜索 摘要
收起 日历 日報 日志 昇順 明細 明细 显示 更多 月報 条件 查找 查看 查詢 查询 案内 检索 検索 概况 概算 概要 概览 模拟
模擬 檢視 次へ 次頁 残高 比較 比较 汇总 测算 浏览 清单 瀏覽 照会 状況 登入 登出 登录 目录 目次 看板 空室 空席 筛选
算出 篩選 索引 経路 結果 絞り込み 絞込 統計 縮小 结果 统计 缩放 翻页 草稿 表示 見積 视图 計算 診断 試算 試算表
詳情 詳細 计算 计算器 试算 详情 買い物かご 購物車 购物袋 购物车 趋势 跟踪 过滤 返回 追跡 追踪 閲覧 阅读 降順 隐藏
集計 非表示 預覽 顯示 页码 预测 预览 首页 개요 검색 견적 결과 경로 계산 계산기 그래프 길찾기 내려받기 내보내기
내역 다운로드 다음 달력 담기 대시보드 더보기 도움말 둘러보기 뒤로 레이아웃 로그아웃 로그인 리스트 리포트 명세 모의
목록 목차 미리보기 보고서 보기 분석 비교 산출 상세 상세보기 새로고침 순위 숨기기 시간표 시뮬레이션 안내 열기 열람
예상 예측 오름차순 요약 이력 인기순 인쇄 일람 읽기 임시 임시저장 자동완성 잔액 장바구니 전체화면 접기 정렬 조건
조회 지도 집계 차트 찾기 처음 초안 최신순 추이 추적 추정 축소 출력 카탈로그 카트 캘린더 탐색 통계 페이지 펼치기
표시 필터 현황 화면 확대 환산
`;
