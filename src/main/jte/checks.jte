@import io.lakelab.report.Html
@import io.lakelab.result.Check
@import io.lakelab.result.SnapshotHistory
@import io.lakelab.result.Status
@import io.lakelab.result.Step
@import java.util.List
@param List<Check> checks
<section id="checks">
  <h2>Checks</h2>
  @template.filter(labels = List.of("passed", "failed", "not run"))
  @for(var group : Html.groups(checks).entrySet())
    <section class="group">
      <h3>${group.getKey()}</h3>
      @for(int i : group.getValue())
        !{Check check = checks.get(i);}
        <details id="check-${i}" class="check ${Html.style(check.status())}" open="${check.status() == Status.FAILED}">
          <summary>
            <span class="badge">${check.status().label()}</span>
            <span class="name">${check.name()} <span class="quiet">${String.join(" ", check.tags())}</span></span>
            <span class="quiet">${Html.time(check.millis())}</span>
          </summary>
          <p class="quiet">${check.location()} ${check.reason()}</p>
          <ol class="steps">
            @for(Step step : check.steps())@template.step(step = step)@endfor
          </ol>
          @if(check.failure() != null)@template.failure(failure = check.failure())@endif
          @for(SnapshotHistory history : check.tables())@template.history(history = history)@endfor
        </details>
      @endfor
    </section>
  @endfor
</section>
