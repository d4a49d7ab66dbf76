@import io.lakelab.report.Html
@import io.lakelab.result.Failure
@import io.lakelab.table.Mismatch
@param Failure failure
<p class="message">${failure.message()}</p>
@if(failure.mismatch() != null && !failure.mismatch().lines().isEmpty())
  <div class="scroll" tabindex="0" role="region" aria-label="Differing rows">
    <table class="data difference">
      <tr><td></td>@for(String column : failure.mismatch().columns())<th scope="col">${column}</th>@endfor</tr>
      @for(Mismatch.Line line : failure.mismatch().lines())
        <tr class="${Html.style(line.kind())}">
          <th scope="row">${Html.style(line.kind())}</th>
          @for(Mismatch.Cell cell : line.cells())
            @if(cell.expected() == null)
              <td>${cell.value()}</td>
            @else
              <td class="differs"><small>expected</small> ${cell.expected()}<br><small>found</small> <b>${cell.value()}</b></td>
            @endif
          @endfor
        </tr>
      @endfor
    </table>
  </div>
  @if(failure.mismatch().more() > 0)<p class="quiet">and ${failure.mismatch().more()} more</p>@endif
@endif
@if(failure.diagnosis() != null)
  <dl class="diagnosis"><dt>Cause</dt><dd>${failure.diagnosis().cause()}</dd><dt>Fix</dt><dd>${failure.diagnosis().fix()}</dd></dl>
@endif
@if(!failure.evidence().isEmpty())
  <details><summary>Evidence</summary><pre>${String.join("\n", failure.evidence())}</pre></details>
@endif
