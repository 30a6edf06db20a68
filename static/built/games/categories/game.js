import{B as j,a as i,c,f as T,g as D,h as v}from"../../js/chunks/7MH5KSOH.js";import{b as n,c as d}from"../../js/chunks/2JXJVCRN.js";var E=2,x=({game:t,draft:s,leftDraft:e})=>t.strike??s.strike??e?.strike??[];function S(t,s){let{game:e,isLesson:o}=t,r=(a,l)=>i`
    <section>
      <h3 lang=${o?c:e.language}>${s[l]}</h3>
      <ul>${q(a).map(u=>i`<li>${I(t,u,l)}</li>`)}</ul>
      ${a.length?c:i`<p class="muted small">${n("Nobody found one.")}</p>`}
    </section>`;return i`<div class="words-sheet">${e.sheet.answers.map(r)}</div>`}function q(t){return[...new Set(t.map(e=>e.same_as))].map(e=>t.filter(o=>o.same_as===e))}function I(t,s,e){let{game:o,you:r,yourMove:a}=t,l=o.phase==="judge",u=s.map(p=>p.typed_by).filter(p=>p!==r),w=l?x(t):[],y=([p,f])=>f===e&&u.includes(p),h=w.some(y),{verdict:g,strikes:m}=s.find(p=>p.typed_by===r)??s[0],$=o.worth[g]??0,N=s.find(p=>!p.withheld),_=T({"words-answer":!0,"is-own":u.length<s.length,"is-void":!$}),M=i`
    <b lang=${o.language}>${N?.text??n("(not shown)")}</b>
    <span class="words-points" role="img" aria-label=${d("%(count)s point","%(count)s points",$)}>${$}</span>
    <small>${g==="wrong_letter"?i`<em>${n("Wrong letter")}</em> · `:c}${O(t,s)}</small>
    ${m?i`<i class="words-strikes" title=${n("Strikes so far, and how many it takes")}>× ${m}/${o.strikes_needed}</i>`:c}`;return!(l&&a&&u.length&&N)||g==="wrong_letter"?i`<div class=${_} ?data-struck=${h}>${M}</div>`:i`<button type="button" class=${_} aria-pressed=${h} ?data-struck=${h} @click=${()=>{let p=w.filter(k=>!y(k)),f=h?p:[...p,...u.map(k=>[k,e])];t.edit({strike:f}),t.leaveDraft({type:"judge",strike:f})}}>${M}</button>`}function O({names:t,you:s},e){let o=e.map(a=>a.typed_by);o.sort((a,l)=>+(l===s)-+(a===s));let r=o.map(a=>a===s?n("You"):t[a]);return r.length>E?`${r[0]} +${r.length-1}`:r.join(", ")}var Y={œ:"oe",æ:"ae",ø:"o",ł:"l",ß:"ss","’":"'","‘":"'"};function z(t,{letter:s,articles:e}){let o=t.normalize("NFKD").toLowerCase().replace(new RegExp("\\p{M}","gu"),"").replace(/./gu,l=>Y[l]??l),r=o.match(/[\p{L}\p{N}]+'?/gu)??[];if(r.length<2&&e.some(l=>l.startsWith(r[0]??"")))return!1;let a=e.includes(r[0])&&!o.includes(`${r[0]}-`);return!r[Number(a)].startsWith(s.toLowerCase())}var b=({game:t,draft:s,leftDraft:e})=>t.answers?.map(({text:o})=>o)??s.answers??e?.answers??t.categories.map(()=>"");function C(t,s){let{game:e,yourMove:o,pending:r,move:a}=t,l=b(t),u=({currentTarget:g})=>{let m=[...g.querySelectorAll("input")].map($=>$.value);t.edit({answers:m}),t.leaveDraft({type:"answer",answers:m})},w=(g,m)=>i`
    <label class="words-line">
      <span>
        <span lang=${t.isLesson?c:e.language}>${g}</span>
        <small role="status">${z(l[m],e)?n("Must begin with %(letter)s",e):c}</small>
      </span>
      <input type="text" value=${l[m]} placeholder="${e.letter}…" lang=${e.language} maxlength=${e.longest} ?readonly=${!o||r} autocomplete="off" enterkeyhint="next" @keydown=${F}>
    </label>`,h=i`<button type="button" class="button primary" data-action="send" @click=${()=>a({type:"answer",answers:l},{isConfirmed:!0})}>${n("I have finished")}</button>`;return D(e.round,i`
      <div class="words-paper" @input=${u}>
        ${s.map(w)}
        <div class="words-done">${o?i`<small>${n("Saved as you type.")}</small>${h}`:c}</div>
      </div>`)}function F(t){if(t.key!=="Enter"||t.isComposing)return;t.preventDefault(),t.target.closest("label").nextElementSibling.querySelector("input, button")?.focus()}function Gt({game:t,yourMove:s,waitingFor:e}){let o=t.phase==="answer";if(s)return o?n("Write answers that begin with %(letter)s.",t):n("Tap wrong answers to strike them.");let r=e.filter(Boolean).length;return o?d("%(count)s player is still writing.","%(count)s players are still writing.",r):d("%(count)s player is still checking.","%(count)s players are still checking.",r)}var L=({game:t})=>`${t.round} ${t.phase}`;function Ht({game:t},s){let e=d("%(count)s point","%(count)s points",t.totals[s]);return t.points.length>1?`${e} (+${t.points.at(-1)[s]})`:e}function Qt(t){let{game:s,isLesson:e}=t,o=e?W():s.categories,r=b(t).map((a,l)=>`${o[l]}: ${a||n("empty")}`);return[n("The letter %(letter)s",s),...r].join(". ")}var W=()=>[n("A town or city"),n("An animal"),n("A first name"),n("A country"),n("A sport"),n("A dish")],A=null;function P(t){let s=A!==null&&A!==L(t);A=L(t),s&&(t.yourMove||t.isLesson)&&requestAnimationFrame(()=>scrollTo(0,0))}function Ut(t){let{game:s,names:e}=t;P(t);let o=[...e.keys()].sort((a,l)=>s.totals[l]-s.totals[a]),r=a=>i`<li>${j(t,a)}</li>`;return i`
    <div class="kit-felt is-crowded words-table" data-phase=${s.phase} data-size=${e.length>10?"large":"small"}>
      ${v([L(t)],String,()=>B(t))}
      <ol class="words-scores" aria-label=${n("Scores")}>${v(o,String,r)}</ol>
    </div>`}function B(t){let{game:s,isLesson:e}=t,o=e?W():s.categories;return i`
    <div class="words-page" tabindex="0" data-takes-focus role="group" aria-label=${n("The letter %(letter)s",s)}>
      <header>
        <b class="words-letter">${s.letter}</b>
        <div>
          <h2>${n("Round %(round)s of %(rounds)s",{round:s.round+1,rounds:s.rounds})}</h2>
          <p>${J(t)}</p>
        </div>
      </header>
      ${s.phase==="answer"?K(t,o):R(t,o)}
    </div>`}function J({game:t,you:s}){let e=t.points.at(-1)?.[s];return t.phase==="judge"?d("%(count)s strike makes an answer worth nothing.","%(count)s strikes make an answer worth nothing.",t.strikes_needed):e===void 0?n("2 points if nobody else has your answer, 1 if they do."):d("You scored %(count)s point in the last round.","You scored %(count)s points in the last round.",e)}function K(t,s){let{game:e,you:o,views:r}=t,a=i`<ul class="words-list" lang=${e.language}>${s.map(u=>i`<li>${u}</li>`)}</ul>`,l=()=>i`
    <details class="words-last">
      <summary>${n("The last round: %(letter)s",e.sheet)}</summary>
      ${S(t,e.sheet.categories)}
    </details>`;return i`${o===null||r?a:C(t,s)}${e.sheet?l():c}`}function R(t,s){let e=x(t),o=i`
    <div class="words-done is-sticky">
      <button type="button" class="button primary" data-action="send" @click=${()=>t.move({type:"judge",strike:e},{isConfirmed:!0})}>
        ${e.length?n("Done: send my strikes"):n("Done: they all count")}
      </button>
    </div>`;return i`${S(t,s)}${t.yourMove?o:c}`}export{L as decision,Ut as draw,Qt as handInWords,Gt as prompt,Ht as seatNote};
