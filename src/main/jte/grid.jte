@import io.lakelab.report.ResultGrid
@import io.lakelab.report.Html
@param ResultGrid grid
<div class="scroll" tabindex="0" role="region" aria-label="Outcomes by ${grid.corner()}">
  <table class="grid">
    <tr><th scope="col">${grid.corner()}</th>@for(String column : grid.columns())<th scope="col">${column}</th>@endfor</tr>
    @for(ResultGrid.Row row : grid.rows())
      <tr>
        <th scope="row">${row.label()}</th>
        @for(ResultGrid.Cell cell : row.cells())
          <td class="${Html.style(cell.status())}">@if(cell.link().isEmpty())${cell.text()}@else<a href="${cell.link()}">${cell.text()}</a>@endif</td>
        @endfor
      </tr>
    @endfor
  </table>
</div>
