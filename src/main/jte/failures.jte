@import io.lakelab.result.Check
@import io.lakelab.result.Results
@import io.lakelab.result.Status
@param Results results
@if(!results.with(Status.FAILED).isEmpty())
<section id="failures">
  <h2>Failures</h2>
  @for(int i = 0; i < results.checks().size(); i++)
    !{Check check = results.checks().get(i);}
    @if(check.failure() != null)
      <article class="card failed">
        <h3><a href="#check-${i}">${check.name()}</a></h3>
        <p class="quiet">${check.group()} · a fault of ${check.failure().owner().label()}</p>
        @if(!check.place().isEmpty())<p><code>${check.place()}</code></p>@endif
        @template.failure(failure = check.failure())
      </article>
    @endif
  @endfor
</section>
@endif
@if(!results.with(Status.NOT_RUN).isEmpty())
<section id="not-run">
  <h2>Not run</h2>
  <ul class="card not-run">
    @for(Check check : results.with(Status.NOT_RUN))
      <li>${check.name()}: <span class="quiet">${check.reason()}</span></li>
    @endfor
  </ul>
</section>
@endif
