import{a as n,c,i as u,la as f,ma as l,na as d}from"../../chunks/RVZA2JOR.js";import{g as e}from"../../chunks/CHPWOIAA.js";var w=24,h=(t,o)=>JSON.stringify(t??null)===JSON.stringify(o??null),$=(t,o)=>Object.entries(o).every(([i,r])=>h(t[i],r));function O({type:t,...o}){let i=t===void 0?"":f(l(t)),r=Object.keys(o).length?l(o):"";return i&&r?e("%(kind)s: %(rest)s",{kind:i,rest:r}):i||r||e("Go on")}function b(t){let{moves:o,draft:i,edit:r}=t;if(!o)return n`<p class="muted">${e("Your moves will appear here.")}</p>`;let s=i.settled??{},m=o.filter(a=>$(a,s)),p=m.length>w?y(m):null;return n`
    <h2>${p?f(p):e("Your moves")}</h2>
    <div class="plain-buttons">
      ${p?g(m,p).map(a=>S(t,p,a)):m.map(a=>k(t,a))}
    </div>
    ${Object.keys(s).length?n`<button type="button" class="button quiet" @click=${()=>r({settled:{}})}>${u("undo")}${e("All moves")}</button>`:c}`}function g(t,o){return[...new Set(t.map(r=>JSON.stringify(r[o]??null)))].map(r=>JSON.parse(r))}function y(t){return[...new Set(t.flatMap(Object.keys))].find(o=>{let i=g(t,o).length;return i>1&&i<t.length})}function S({draft:t,edit:o},i,r){return n`<button type="button" class="button" @click=${()=>o({settled:{...t.settled,[i]:r}})}>${l(r)}${u("chevron-right")}</button>`}function k({move:t,pending:o,hint:i},r){let s=o?h(o,r):i&&$(r,i);return n`
    <button type="button" class="button plain-move ${s?"brass":""}" aria-disabled=${!!o}
      @click=${()=>t(r)}>${O(r)}</button>`}function Wt({yourMove:t,mayMove:o}){return o&&!t?e("You may still move, while the game waits for others."):t?e("Your turn: choose a move."):e("The game is waiting for another player.")}var Mt=(t,o)=>e("Seat %(number)s",{number:o}),At=({game:t},o)=>t?.scores&&l(t.scores[o]);function Bt(t){let{game:o,views:i,names:r,mayMove:s}=t;return n`
    <div class="plain">
      <section class="plain-view card" tabindex="0" aria-label=${e("The position")}>
        ${d(v(o))}
        ${i?.map((m,p)=>x(r[p],v(m),o))}
      </section>
      <section class="plain-moves card" data-takes-focus tabindex="-1" aria-label=${e("Your moves")}>
        ${s?b(t):N(t)}
      </section>
    </div>`}var v=t=>Object.entries(t??{}).filter(([o])=>o!=="legal_moves"&&!o.startsWith("_"));function x(t,o,i){let r=o.filter(([s,m])=>JSON.stringify(m)!==JSON.stringify(i[s]));return r.length?n`<h2>${t}</h2>${d(r)}`:c}function N({you:t,playing:o,news:i}){return n`
    ${i.map(r=>n`<p>${r}</p>`)}
    ${o&&t!==null?n`<p class="muted">${e("Your moves will appear here.")}</p>`:c}`}export{Bt as draw,Wt as prompt,At as scoreInWords,Mt as seatNote};
