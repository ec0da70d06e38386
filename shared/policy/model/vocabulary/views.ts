/** Things that are mostly fetched, shown or computed. */
export const VIEWS = `
about abstract accuracy achievements acreage actuals adherence affordability ageing agenda aggregates aggregation
aggregations aggs aging airfare airlines airports alerts algorithm alignments allergens almanac alternatives
altimetry altitude amenities amortisation amortization anagrams analogs analyses analysis analytics anatomy
ancestors ancestry anomalies antonyms apr apy aqi arbitrage archives area arrears arrivals assortment atlas
atmosphere attainment attractions attributes attribution attrition audience auditlog audits aum autocompletion
autocorrelation autosuggest availabilities availability averages awards backlinks backlog backtests backtrace
balance balances bandwidth banner barchart barcode barometer barometrics baseline basemap basics basins bathymetry
battery bearings benchmarks benefits bestsellers bibliography billboard bins biodiversity biography biomarkers
biomass biorhythm blame blueprint bmi bmr board bom bottlenecks boundaries bounds boxplot boxscore bracket
brackets brands breadcrumb breadcrumbs breakdown breakdowns breakeven breeds brief briefing brochure browser
buckets bulletin burndown burnrate burnup calc calculation calculations calculator calendar callgraph calories
candles candlestick candlesticks canvas capabilities capacity captcha captions carousel carriers cashflow
cashflows catalog catalogs catalogues catchment categories census centiles centroid changelog changes chapters
characteristics chart charts cheatsheet checker checksum children choices choropleth chromatogram chronicle
chronology churn circulation citation citations cities classifieds climate climatology climograph closest
cloudcover clusters codebook codelist codes coefficients cohort cohorts collage colormap colors columns
combinations combos commits comparables comparator comparison comparisons compass compatibility compendium
competitors completeness completions compliance composition comps computation concentration concordance conditions
confidence conflicts congestion conjugation connectivity consensus console constants constellation constituents
consumption contents context continents contour contours contraindications contrasts contributors converter
coordinates corpus correlation correlations correlogram cosine cost costing costs countdown counters counties
countries counts covariance coverage cpu criteria crosstabs crosswalk csv ctr cube currencies currents curriculum
curve curves cutoffs daily dashboard dashboards datagrid datalist datapoints datasheet datatable datatables
daterange dates daylight deadlines deals decile deciles decoder decomposition deductible defaults deficit
definition definitions deltas demand demo demographics dendrogram density departures dependencies dependents
depreciation depth derivatives descendants descriptors destinations detail details detection deviation dewpoint
diagnostics diagram dialog dictionary difference differences diffs digest dimensions directions directory
disclaimer discography discovery discrepancies dispersion distance distances distribution distributions districts
diversity dividends docket docs documentation dosing doughnut downloads downtime drawdowns drift drilldown
drivetime dropdown dropdowns drought duplicates duration durations earnings earthquakes ebitda eclipse ecosystems
editions effectiveness efficiency elasticity elevation elevations eligibility embed embedcode embedding embeddings
emi emissions emojis encyclopedia endpoints energy engagement entitlements entropy enums ephemeris epicurve
episodes equity equivalents errors estimate estimates estimation estimator eta etymology evapotranspiration
evolution examples excel exceptions excerpt excerpts exchanges explainer explanation explorer export exports
exposure extent extents extract extremes facets facilities factors facts factsheet faq faqs fare fares feasibility
featured features feed feeds fees fft fields figures filmography filters financials finder finders findings
fingerprint fixtures flamegraph flights floorplan flowchart flowmap fluctuation fonts footfall footprint forecast
forecasting forecasts forex formats formula formulary forums fragment frames freebusy frequencies frequency
freshness frontier fulltext fundamentals funnel funnels gainers gains gallery gantt gaps gauge gauges gazetteer
genealogy genes genome genotypes genres geocode geocoder geocodes geocoding geodata geography geoip geojson
geolocation geometry geosearch glance glossary gpa gpx gradebook gradient grammar graph graphs greeks grid
gridview groupings growth guidance guide guidelines guides handbook hashtags hazards headcount headers headlines
health healthcheck healthz heartbeat heatindex heatmap heatmaps help hexbin hierarchy highlights highscores
hindcast hints histogram histograms historical histories history hits holders holdings holidays home homepage
homologs horizons horoscope hotels hotspots hourly hours html humidity hydrograph hydrology hyetograph ical icons
imagery impact impressions inbox incidence index indexes indicators indices industries inflation inflows
influencers info infographic information ingredients insight insights inspector instruments integrity intensity
interactions intersection intersections intervals intraday introspection irr irradiance isobars isochrone
isochrones isolines isotopes itineraries itinerary journeys json jurisdictions kanban keywords kinetics kinship
kline klines kml knowledge knowledgebase kpi kpis ladder landcover landing landmarks landscape languages latency
latest layers layout layouts leaderboard leaderboards leaders leadtime league ledger legend lexicon liabilities
library lifecycle lifespan lifetime likelihood limits lineage linechart lineups liquidity list listing lists
listview literature livefeed liveness livescore loadouts locales localities locator logs lookahead lookalikes
lookbook lookup lookups losers losses ltv lyrics macros magnitude makes manual manuals manufacturers map maps
mapview margin margins markdown markers marketcap marketdata marketplace markets matches matchups matrices matrix
maturity maxima maximum mean meanings measures medals median medians memory mentions menu menus meta metadata
metar meteogram methodology metric metrics mileage milestones mindmap minima minimap minimum mirror mix mockup
modal models moisture molecules momentum monitor monitoring monograph monthly moonphase morbidity mortality mosaic
movers mrr multiples multisearch municipalities nameservers nav navigation navigator ndvi nearby nearest
neighborhoods neighbors neighbourhoods neighbours networth newest news newsfeed nodes noise nomogram normals
nowcast npv nutrients nutrition occupancy occurrences odds oembed offerings ohlc ohlcv ontology openapi openings
operators opportunities options orbit orderbook orgchart origins orthologs outages outcomes outflows outliers
outline outlook output overlap overlaps overlays overview overviews pace page pages pagination pairings palette
panel panels panorama parallax pareto parity partial passes pathway pathways patterns payback payoffs payslip
payslips pdf peaks pedigree peers percentage percentages percentile percentiles performance periodogram periods
permutations perspective phases phenology phenotypes phonetics photometry phylogeny picker picklist piechart pivot
pivots placeholders places planets planner playback playbyplay player playground plot plots pnl podium poi pois
polarity pollen pollutants pollution polygons popover popular popularity population popup portal ports positions
possibilities postcodes precedents precipitation precision prediction predictions predictor premiums presets
pressure prevalence preview previews price pricebook pricelist prices pricing primer printable printout
probabilities probability productivity profiler profit profitability prognosis progress progression projection
projections pronunciation properties proportions proration prospectus proteins provenance providers provinces
proximity pulse pyramid qr qrcode quadrant quality quantiles quarterly quartiles queries query quicklook
quicksearch quickview quota quotas quote quotes radar radiance radiation rainfall random range ranges rank ranking
rankings ranks raster ratecard rates ratio ratios reach reachability readability reader readiness readme readout
realtime rebounds recap recent recents recommendation recommendations recommended recommender redline reference
references reflectance regions registry regression regulations related relatives relevance reliability rendering
rendition repertoire reporting reputation requirements residuals resources result results retention revenue
revenues revisions rhymes richlist risk risks roadmap roas roi rollup rollups roster roundup routes routing rows
rss rubric rulebook rundown runoff runrate runway salaries salinity samples sandbox sankey satellite satellites
saturation savings savingsplan scatter scatterplot scatterplots scenarios schema schemas schematic scope
scoreboard scorecard scorecards scoreline scorers screener screenshot search searches seasonality seasons seatmap
sectors seismicity seismogram selector sensitivity sentiment sequence series serp serviceability severity shadows
shapefile sheet shortages shortcuts shortfall showcase showtimes sidebar sightlines signals similar similarities
similarity simulation simulations simulator sitemap sizes sizing skew skyline skymap sla slides slideshow slippage
slots snippet snowfall snowpack solubility solvency solver soundings sources span spans sparkline sparklines spec
specials specialties species specifications specs spectra spectrogram spectrum speed spellcheck spelling spending
spotlight spread spreads spreadsheet stability stacktrace standards standings starmap statement statements states
stations statistic statistics stats statusboard statuses statutes stock stockists stops storefront storyboard
streak streaks streamflow streetview structure subcategories subgraph subregions substitutes subtitles subtotal
subtotals subtree suburbs suggest suggester suggestions suitability summaries summary sums sunburst sunlight
sunrise sunset supply surplus surroundings svg swagger swatches swell syllabus symbols symptoms synonyms synopsis
syntax tab table tables tabs tabulation taf tail tallies tally tariff tariffs taxa taxes taxonomies taxonomy
tearsheet teaser telemetry temperature temperatures terminology terrain thermal thesaurus thresholds throughput
thumbnail thumbnails thumbs ticker tickers ticks tides tidetable tile tiles tileset timeframes timelapse timeline
timelines timeseries timeslice timeslots timetable timetables timezones timings toc tooltip top topics topline
toplist topography topology totals tour trace traceability traceback traces tracker tracking traffic trail trails
trajectories trajectory transcript transcripts transit translator tree treelist treemap treeview trend trending
trendline trends trivia trophies turbidity turnout turnover tutorial tutorials tvl typeahead typeaheads types
typology unemployment units universe unread upcoming uptime usage usages utilisation utilization uv vacancies
validation validator validity valuation valuations values variability variance variances variants variations
vectors vegetation velocity venn venues verbatim versions viability view viewer viewers viewport views viewshed
visibility visitors visualisation visualization visualizations visualizer vocabulary volatility voltage volume
volumes vulnerabilities vwap waittime waittimes walkthrough wallboard warnings waterfall watershed waveform
wavelength waves waypoints weather weekly weights whatif whereabouts whitepaper whoami whois widget widgets wiki
wind windrose winners winrate wireframe wizard wordcloud wordlist worklist workload xls xlsx xml xref yearbook
yearly yield yields ytd zipcodes zodiac zones zoning
`;
