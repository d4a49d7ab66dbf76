@import io.lakelab.result.Results
@param Results results
@if(!results.versions().isEmpty())
<section id="versions">
  <h2>Versions</h2>
  <dl class="versions">
    @for(var part : results.versions().entrySet())<div><dt>${part.getKey()}</dt><dd>${part.getValue()}</dd></div>@endfor
  </dl>
</section>
@endif
