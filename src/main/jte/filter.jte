@import io.lakelab.report.Html
@import io.lakelab.result.Status
@import java.util.List
@param List<String> labels
<div class="filter" role="search">
  <input id="filter" type="search" aria-label="Filter by any words" placeholder="Filter by name, tag or statement (/)">
  <select id="status" aria-label="Filter by outcome">
    <option value="">All outcomes</option>
    @for(int i = 0; i < labels.size(); i++)<option value="${Html.style(Status.values()[i])}">${labels.get(i)}</option>@endfor
  </select>
  <output id="shown" class="quiet" aria-live="polite"></output>
</div>
