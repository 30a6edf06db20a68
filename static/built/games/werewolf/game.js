import{B as T,a as l,b as y,c as p,f as x,n as M,p as d}from"../../js/chunks/7MH5KSOH.js";import{b as n,c as u}from"../../js/chunks/2JXJVCRN.js";var j={wolf:"M7 4l10 9h14l10-9 1 19 3 6-11 6-6 9h-8l-6-9-11-6 3-6zM14 23l6 3M34 23l-6 3M21 37h6l-3 3z",seer:"M3 27q21-24 42 0-21 24-42 0zM24 19a8 8 0 1 0 .1 0zM24 26v2M24 3v6M9 8l4 5M39 8l-4 5",healer:"M24 4l17 6v13q0 14-17 22Q7 37 7 23V10zM24 14q11 9 0 21-11-12 0-21zM24 23v12",villager:"M4 24L24 6l20 18M10 19v24h28V19M20 43V30h8v13M33 14V7h5v11"},f=e=>l`<svg class="wolf-emblem" viewBox="0 0 48 48" aria-hidden="true"><path d=${j[e]}></path></svg>`,q="M0 60V44l9-20 9 20V38l14-12 14 12v8h8V34l16-13 16 13v14h10V30l7-26 7 26v10h16l10 9h14V38l15-13 15 13v10h12l8-24 8 24h10V36l17-14 17 14v10h10v-6l12-10 12 10v8h8l9-26 9 26h10V35l16-13 16 13v12h12l8-20 8 20h8v13z",A=e=>y`
  <g transform="translate(${380*e})">
    <path d=${q}></path>
    ${[29,67,162,234,271,338].map(o=>y`<rect x=${o} y="42" width="6" height="7" rx="1"></rect>`)}
  </g>`,V=l`
  <svg class="wolf-skyline" viewBox="0 0 1920 60" preserveAspectRatio="xMinYMax slice" aria-hidden="true">
    ${[0,1,2,3,4].map(A)}
  </svg>`;var v=e=>({wolf:n("Wolf"),seer:n("Seer"),healer:n("Healer"),villager:n("Villager")})[e],D=e=>({wolf:n("a wolf"),seer:n("the seer"),healer:n("the healer"),villager:n("a villager")})[e];function g({game:e,names:o},t){let[s,a]=[e.deaths[t],t%2===0];if(s===null)return a?n("Nobody died in the night."):n("The village spared everyone.");let r={name:o[s],role:D(e.roles[s])};return a?n("The wolves took %(name)s, who was %(role)s.",r):n("The village drove out %(name)s, who was %(role)s.",r)}function b(e){let o=e.cast.wolf-e.roles.filter(t=>t==="wolf").length;return u("%(count)s wolf is among you","%(count)s wolves are among you",o)}function B(e){let{game:o,draft:t,edit:s}=e,a=!!t.isCardUp,r=o.phase==="night"&&o.number===1,i=l`
    ${M("eye")}
    <span>
      <b>${r?n("Tap to see who you are"):n("Tap to look at your card")}</b>
      <span>${n("Keep it hidden from your neighbours.")}</span>
    </span>`;return l`
    <button type="button" class="wolf-card" aria-expanded=${a} data-takes-focus @click=${()=>s({isCardUp:!a})}>
      ${a?_(e):i}
    </button>`}var N=e=>({wolf:E,seer:H,healer:K,villager:Q})[e.game.card.role](e);function I(e){let[o,t]=N(e);return[`${v(e.game.card.role)}.`,t,o].filter(Boolean).join(" ")}function _(e){let{role:o}=e.game.card,[t,s]=N(e);return l`
    ${f(o)}
    <span aria-live="polite"><b>${v(o)}</b> <span>${s}</span> <span>${t}</span></span>`}function E({game:e,names:o,you:t}){let{pack:s,tonight:a}=e.card,r=s.filter(c=>c!==t&&e.living.includes(c)),i=new Set(a.map(([,c])=>c).filter(c=>!s.includes(c))),h=c=>({names:d([...c].map(m=>o[m]))});return[i.size?n("Hunted tonight: %(names)s.",h(i)):n("By night, choose a victim. By day, act innocent."),r.length?n("Your pack: %(names)s.",h(r)):n("You hunt alone.")]}function H({game:e,names:o}){let t=i=>e.card.seen.filter(([h,c])=>c===i&&e.living.includes(h)).map(([h])=>o[h]),[s,a]=[t(!0),t(!1)],r=[s.length&&n("Wolf: %(names)s!",{names:d(s)}),a.length&&n("Not a wolf: %(names)s.",{names:d(a)})].filter(Boolean);return r.length?[n("Choose someone new each night."),r.join(" ")]:[n("Choose someone by night. At dawn this card says if they are a wolf.")]}function K({game:e,names:o}){let t=o[e.card.chosen.at(-1)];return[n("Choose someone by night. The wolves cannot take them that night."),t&&n("You last shielded %(name)s.",{name:t})]}function Q({game:e,names:o}){let t=o[e.card.chosen.at(-1)];return[n("By night, choose whom you suspect. By day, find the wolves and vote them out."),t&&n("You last suspected %(name)s.",{name:t})]}var C=e=>l`
  <section class="wolf-story" tabindex="0" aria-label=${n("What really happened")}>
    <h2>${n("What really happened")}</h2>
    ${e.game.story.map((o,t)=>G(e,o,t))}
  </section>`;function G(e,o,t){let s=t+1,a=([i,h])=>l`<li>${f(i)}<span>${h}</span></li>`,r=()=>l`<p><b>${n("Day %(number)s",{number:s})}</b> ${g(e,2*t+1)}</p>`;return l`
    <h3>${n("Night %(number)s",{number:s})}</h3>
    <ul>${J(e,o,t).map(a)}</ul>
    ${2*t+1<e.game.deaths.length?r():null}`}function J(e,{attacked:o,shielded:t,seen:s,guessed_right:a},r){let{game:i,names:h}=e,c=w=>({name:h[w]}),m=o!==null&&o===t,L=m?n("The wolves went for %(name)s.",c(o)):g(e,2*r),R=m?n("The healer got there first, and saved them!"):n("The healer shielded %(name)s.",c(t)),F=i.roles[s]==="wolf"?n("The seer looked at %(name)s, and saw a wolf!",c(s)):n("The seer looked at %(name)s, and saw no wolf.",c(s)),U=n("Suspected a real wolf: %(names)s.",{names:d(a.map(w=>h[w]))});return[["wolf",L],t!==null&&["healer",R],s!==null&&["seer",F],a.length&&["villager",U]].filter(Boolean)}function po({game:e,you:o,yourMove:t,mayMove:s,waitingFor:a}){let r=e.phase==="night";if(o!==null&&!e.living.includes(o))return n("You are out, but your side can still win.");if(t)return r?n("Read your card, then choose someone."):n("Who is a wolf? Talk it over, then vote.");let i=a.filter(Boolean).length;return r?u("%(count)s player has yet to choose.","%(count)s players have yet to choose.",i):s?n("You can still change your vote."):u("%(count)s player has yet to vote.","%(count)s players have yet to vote.",i)}var mo=({game:e})=>e.deaths.length;function uo({roles:e},{shuffled:o}){let t=["wolf","seer","healer","villager"],s=[...e].sort((r,i)=>t.indexOf(r)-t.indexOf(i));return o(s.map((r,i)=>String(i))).every((r,i)=>s[r]===e[i])}var z=({game:e,views:o},t)=>o?.[t].card.role??e.roles[t];function P(e,o){let{game:t,names:s,views:a}=e,r=z(e,o),i=t.phase==="night"?a?.[o].card.tonight??[]:t.votes,h=new Map(i).get(o),c=h===void 0?"":`→ ${s[h]??n("Nobody")}`;return[r&&v(r),c].filter(Boolean).join(" ")}function fo(e,o){let{game:t}=e;return t.living.includes(o)?u("%(count)s vote","%(count)s votes",$(t,o)):`${n("Out of the game")}, ${P(e,o)}`}function vo(e){let{game:o,you:t,views:s,playing:a,names:r}=e,i=o.phase==="over",h=t!==null&&!s&&!i;return l`
    <div class="kit-felt is-crowded wolf-table" data-phase=${o.phase} data-size=${r.length>12?"large":"small"}>
      ${X(e)}
      ${h?B(e):p}
      <ul class="wolf-village" aria-label=${n("The village")}>
        ${r.map((c,m)=>Z(e,m))}
      </ul>
      ${i?C(e):l`<div class="wolf-actions">${a&&e.mayMove?ee(e):p}</div>`}
    </div>`}function X(e){let{game:o}=e,{number:t,deaths:s,phase:a}=o,r={night:n("Night %(number)s",{number:t}),day:n("Day %(number)s",{number:t}),over:o.winner==="wolves"?n("The wolves win"):n("The village wins")}[a];return l`
    <header class="wolf-sky">
      ${V}
      <h2>${r}</h2>
      ${a==="over"?p:l`<span>${b(o)}</span>`}
      <p>${s.length?g(e,s.length-1):n("The village falls asleep. Not everyone is who they seem.")}</p>
    </header>`}var k=({game:e,you:o})=>new Map(e.votes).get(o),$=(e,o)=>e.votes.filter(t=>t[1]===o).length,O=(e,o)=>({type:e.phase==="night"?"choose":"vote",target:o});function S(e){let{pending:o,draft:t,leftDraft:s,mayMove:a}=e;if(!a)return;let r=o??t.pick??s;return r?r.target:k(e)}function W({game:e,edit:o,leaveDraft:t,yourMove:s},a){o({pick:{target:a}}),s&&t(O(e,a))}function Z(e,o){let{game:t,names:s,mayMove:a,hint:r}=e,[i,h]=[z(e,o),t.living.includes(o)],c={"kit-plate":!0,"is-out":!h,"is-wolf":i==="wolf","is-hinted":r?.target===o},m=()=>l`<button type="button" class="kit-chooser" aria-label=${s[o]} aria-pressed=${S(e)===o} @click=${()=>W(e,o)}></button>`;return l`
    <li class=${x(c)}>
      ${T(e,o)}
      ${i?f(i):p}
      ${h?p:l`<span class="visually-hidden">${n("Out of the game")}</span>`}
      ${Y(t,o)}
      ${a&&t.card.targets.includes(o)?m():p}
    </li>`}function Y(e,o){let t=$(e,o);if(!t)return p;let s=e.votes.every(([,r])=>r===o||$(e,r)<t),a=u("%(count)s vote","%(count)s votes",t);return l`<b class="wolf-tally ${s?"is-leading":""}" role="img" aria-label=${a} title=${a}>${t}</b>`}function ee(e){let{game:o,move:t}=e,s=S(e),a=s!==void 0&&s!==k(e),r=()=>{a&&(e.edit({isCardUp:!1}),t(O(o,s),{isConfirmed:!0}))},i=l`
    <button type="button" class="button wolf-nobody" aria-pressed=${s===null} @click=${()=>W(e,null)}>
      ${n("Nobody")}${Y(o,null)}
    </button>`;return l`
    ${o.card.targets.includes(null)?i:p}
    <button type="button" class="button brass" data-action="send" aria-disabled=${!a} @click=${r}>${oe(e,s)}</button>`}function oe(e,o){let t=e.names[o];return o===void 0?n("Tap a player"):e.game.phase==="night"?n("Choose %(name)s",{name:t}):o===k(e)?n("Your vote is in"):t?n("Vote out %(name)s",{name:t}):n("Vote to spare everyone")}export{mo as decision,vo as draw,uo as followsSeed,I as handInWords,po as prompt,fo as scoreInWords,P as seatNote};
