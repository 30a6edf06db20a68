import{a as n,c as u,la as f,ma as l,n as c,na as d}from"../../chunks/7MH5KSOH.js";import{b as e}from"../../chunks/2JXJVCRN.js";function Ot({yourMove:t,mayMove:o}){return o&&!t?e("You may still move, while the game waits for others."):t?e("Your turn: choose a move."):e("The game is waiting for another player.")}var yt=(t,o)=>e("Seat %(number)s",{number:o}),St=({game:t},o)=>t?.scores&&l(t.scores[o]);function kt(t){let{game:o,views:i,names:r,mayMove:s}=t;return n`
    <div class="plain">
      <section class="plain-view card" tabindex="0" aria-label=${e("The position")}>
        ${d($(o))}
        ${i?.map((p,m)=>g(r[m],$(p),o))}
      </section>
      <section class="plain-moves card" data-takes-focus tabindex="-1" aria-label=${e("Your moves")}>
        ${s?S(t):w(t)}
      </section>
    </div>`}var $=t=>Object.entries(t??{}).filter(([o])=>o!=="legal_moves"&&!o.startsWith("_"));function g(t,o,i){let r=o.filter(([s,p])=>JSON.stringify(p)!==JSON.stringify(i[s]));return r.length?n`<h2>${t}</h2>${d(r)}`:u}function w({you:t,playing:o,news:i}){return n`
    ${i.map(r=>n`<p>${r}</p>`)}
    ${o&&t!==null?n`<p class="muted">${e("Your moves will appear here.")}</p>`:u}`}var O=24,b=(t,o)=>JSON.stringify(t??null)===JSON.stringify(o??null),h=(t,o)=>Object.entries(o).every(([i,r])=>b(t[i],r));function y({type:t,...o}){let i=t===void 0?"":f(l(t)),r=Object.keys(o).length?l(o):"";return i&&r?e("%(kind)s: %(rest)s",{kind:i,rest:r}):i||r||e("Go on")}function S(t){let{moves:o,draft:i,edit:r}=t;if(!o)return n`<p class="muted">${e("Your moves will appear here.")}</p>`;let s=i.settled??{},p=o.filter(a=>h(a,s)),m=p.length>O?k(p):null;return n`
    <h2>${m?f(m):e("Your moves")}</h2>
    <div class="plain-buttons">
      ${m?v(p,m).map(a=>N(t,m,a)):p.map(a=>x(t,a))}
    </div>
    ${Object.keys(s).length?n`<button type="button" class="button quiet" @click=${()=>r({settled:{}})}>${c("undo")}${e("All moves")}</button>`:u}`}function v(t,o){return[...new Set(t.map(r=>JSON.stringify(r[o]??null)))].map(r=>JSON.parse(r))}function k(t){return[...new Set(t.flatMap(Object.keys))].find(o=>{let i=v(t,o).length;return i>1&&i<t.length})}function N({draft:t,edit:o},i,r){return n`<button type="button" class="button" @click=${()=>o({settled:{...t.settled,[i]:r}})}>${l(r)}${c("chevron-right")}</button>`}function x({move:t,pending:o,hint:i},r){let s=o?b(o,r):i&&h(r,i);return n`
    <button type="button" class="button plain-move ${s?"brass":""}" aria-disabled=${!!o}
      @click=${()=>t(r)}>${y(r)}</button>`}export{kt as draw,Ot as prompt,St as scoreInWords,yt as seatNote};
