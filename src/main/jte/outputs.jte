@import io.lakelab.grade.model.ShownOutput
@import java.util.List
@param List<ShownOutput> outputs
<details class="card">
  <summary>What the code printed and showed</summary>
  @for(int i = 0; i < outputs.size(); i++)
    !{ShownOutput output = outputs.get(i);}
    @if(i == 0 || !outputs.get(i - 1).place().equals(output.place()))<p><b>${output.place()}</b></p>@endif
    @if(!output.png().isEmpty())
      <img alt="A picture from ${output.place()}" style="max-width: 100%" src="data:image/png;base64,${output.png()}">
    @elseif(output.table().isEmpty())
      <pre>${output.text()}</pre>
    @else
      <div class="scroll" tabindex="0">
        <table class="data">
          <tr>@for(String name : output.table().get(0))<th>${name}</th>@endfor</tr>
          @for(List<String> row : output.table().subList(1, output.table().size()))
            <tr>@for(String value : row)<td>${value}</td>@endfor</tr>
          @endfor
        </table>
      </div>
      @if(!output.text().isEmpty())<p class="quiet">${output.text()}</p>@endif
    @endif
  @endfor
</details>
