/** Words in the parameters of queries, charts and calculators. */
export const ASKING = `
above accuracy adults after agg aggregate aggregation aggregations aggs algorithm alpha altitude angle apr around
asc ascending asof aspect autocomplete axes axis azimuth band bands baseline basemap bbox bearing before begin
below benchmark between bin bins bottom boundary bounding bounds box breakdown bucket buckets buffer by cabin
camera center centre chart cluster cohort col collapse collapsed colormap cols column columns compare comparison
compounding confidence contains continuation contour coord coordinates coords count criteria criterion crs
cumulative cursor cutoff daily dataset daterange days decade decimals delimiter density departing depth desc
descending detail detailed dim dimension dimensions dims dir direction display distance distinct downsample dpi
draw drill drilldown during earliest east easting elevation ending endswith epsg eq exact exclude excludes expand
expanded explain expr expression extent facet facets fetch fields filter filtered filters find first fiscal fit
flexible fmt focus forecast format formula fov frame freq from fulltext fuzziness fuzzy geo geohash geometry grain
granularity graph grid group groupby grouped grouping gt gte having heading heatmap highlight histogram historical
hits horizon hourly include includes inclusive indicator indicators infants inflation interpolation intersects
interval iterations keyword keywords kpi lag last lat latest latitude latlng latlon layer layers layout left
legend letter limit lng locale lon longitude lookahead lookback lookup lower lt lte map marker match matches
matching max maximum maxprice maxresults measure measures median metric metrics miles min minimum minprice month
monthly months mtd near nearby nearest neighbors neq newer newest next nights normalize north northeast northing
northwest occupancy offset older oldest oneway only opacity operand operator orderby ordering orientation origin
overlay page pageindex pageno pagenum pages pagesize pagination paging pan pane panel past pattern pax per
percentile period periods perpage perspective phrase pitch pivot plot polygon precision predicate prefix prev
preview previous principal projection proximity q qs qtd quantile quarter quarterly queries query radius range
ranges rank ranking recent recursive refine refinement refinements regex regexp relative relevance render resample
resolution results reverse right rolling rollup roundtrip row rows sample sampling scale scenario scroll search
searchable searchterm searchtext season seek segment selector sensitivity series show similar similarity since
size skip slice smooth smoothing sort sortby sortdir sorted sorter sorting sortorder south southeast southwest
span spatial srid srs stacked starting startswith stat statistic stats step stops stride suffix suggest summary
tab take term terms through tile tiles tilt timeframe timeline timerange timespan timestep tolerance top topk topn
totals trailing trend typeahead tz units until upper upto versus view viewbox viewport vs week weekday weekly
weeks west where wildcard window within wkt xaxis xmax xmin yaxis year yearly years ymax ymin yoy ytd zoom
`;
