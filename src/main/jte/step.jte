@import io.lakelab.report.Html
@import io.lakelab.result.Statement
@import io.lakelab.result.Step
@import java.util.List
@param Step step
<li class="${Html.style(step.status())}">
  <div class="line">
    <span class="badge">${step.status().label()}</span>
    <span class="name">${step.text()}</span>
    <span class="quiet">${Html.time(step.millis())}</span>
  </div>
  @if(!step.argument().isEmpty())<pre>${step.argument()}</pre>@endif
  @for(Statement statement : step.statements())
    <div class="statement">
      <p class="quiet"><b>${statement.engine()}</b> · ${Html.time(statement.millis())}@if(statement.rows() != null) · ${statement.rows()} ${statement.rows() == 1 ? "row" : "rows"}@endif</p>
      <code>${statement.text()}</code>
      @if(statement.preview().size() > 1)
        <details>
          <summary>${statement.preview().size() - 1 < statement.rows() ? "First rows" : "Rows"}</summary>
          <div class="scroll" tabindex="0" role="region" aria-label="Rows">
            <table class="data">
              <tr>@for(String column : statement.preview().get(0))<th scope="col">${column}</th>@endfor</tr>
              @for(List<String> row : statement.preview().subList(1, statement.preview().size()))
                <tr>@for(String cell : row)<td>${cell}</td>@endfor</tr>
              @endfor
            </table>
          </div>
        </details>
      @endif
    </div>
  @endfor
</li>
