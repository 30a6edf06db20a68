import{G as it,P as B,a as c,b as J,c as d,f as N,g as H,h as K,l as at,m as V,n as g,p as v}from"../../js/chunks/7MH5KSOH.js";import{b as o,c as T,d as h}from"../../js/chunks/2JXJVCRN.js";var b=["luxor","tower","american","festival","worldwide","continental","imperial"],x=t=>t[0].toUpperCase(),u=t=>x(t)+t.slice(1),X=t=>b.find(e=>x(e)===t),C=(t,e)=>t.chains[b.indexOf(e)],U=(t,e,n)=>t.players[e].shares[b.indexOf(n)],y=t=>c`<span class="token ${t}" data-letter=${x(t)} aria-hidden="true"></span>`,Wt=new RegExp(`\\b(${b.map(u).join("|")})\\b`);function O(t){return t.split(Wt).map((e,n)=>n%2?c`<span class="chain-name">${y(e.toLowerCase())}${e}</span>`:e)}var A="ABCDEFGHI",L=([t,e])=>`${t+1}${A[e]}`,dt=t=>[parseInt(t,10)-1,A.indexOf(t.at(-1))],F=[...A].flatMap((t,e)=>Array.from({length:12},(n,s)=>[s,e])),W=[[1,0],[0,1],[-1,0],[0,-1]],ct=[[0,0],[1,0],[1,1],[0,1]],lt=.045,pt=.17;function ut(t,e){let n=new Map([[String(t),t]]);for(let[s,r]of n.values())for(let[a,i]of W){let l=[s+a,r+i];e(l)&&n.set(String(l),l)}return[...n.values()]}function ht(t){let e=a=>t.reduce((i,l)=>i+l[a],0)/t.length,[n,s]=[e(0),e(1)],r=a=>Math.hypot(a[0]-n,a[1]-s);return t.reduce((a,i)=>r(i)<r(a)?i:a)}function tt(t){let e=Pt(t),n=new Set;return[...e.values()].map(s=>Nt(It(s,e,n))).join("")}function Pt(t){let e=new Set(t.map(String)),n=t.flatMap(([s,r])=>W.flatMap(([a,i],l)=>e.has(String([s+i,r-a]))?[]:[[s+ct[l][0],r+ct[l][1],l]]));return new Map(n.map(s=>[String(s),s]))}function It(t,e,n){let s=[];for(;!n.has(t);){n.add(t);let r=t[2],a=[t[0]+W[r][0],t[1]+W[r][1]];t=[1,0,3].map(i=>e.get(String([...a,(r+i)%4]))).find(Boolean),t[2]!==r&&s.push({at:a,arriving:W[r],leaving:W[t[2]]})}return s}function Nt(t){let e=t.map(({at:n,arriving:s,leaving:r},a)=>{let i=n[0]-lt*(s[1]+r[1]),l=n[1]+lt*(s[0]+r[0]),p=([m,f],$)=>`${(i+m*$).toFixed(3)} ${(l+f*$).toFixed(3)}`;return`${a?"L":"M"}${p(s,-pt)}Q${p(s,0)} ${p(r,pt)}`});return e.length?`${e.join("")}Z`:""}var k=({effect:t})=>t!=="dead"&&t!=="blocked",_=({game:t,yourMove:e,pending:n})=>e&&!n&&t.phase==="place";function M({game:t,draft:e,pending:n}){let s=n?.tile??e.pointedAt??e.tapped;return t.hand?.find(({tile:r})=>r===s)??null}function P(t,e){return n=>n.pointerType!=="touch"&&t.edit({pointedAt:e})}function q(t,e){return n=>{let s=V(n)&&t.draft.tapped!==e.tile;!s&&_(t)&&k(e)?t.move({type:"place",tile:e.tile}):V(n)&&t.edit({pointedAt:null,tapped:s?e.tile:null})}}function mt({effect:t}){return{alone:o("Alone"),found:o("Founds"),extend:o("Extends"),merge:o("Merges"),dead:o("Dead"),blocked:o("Blocked")}[t]}function S({tile:t,effect:e,size:n,chains:s=[],survivors:r=[]}){let a={tile:t,size:n,chains:v(s.map(u))};switch(e){case"found":return o("%(tile)s founds a chain of %(size)s tiles.",a);case"extend":return o("%(tile)s extends %(chains)s to %(size)s tiles.",a);case"merge":return r.length>1?o("%(tile)s merges %(chains)s into %(size)s tiles. You choose the survivor.",a):o("%(tile)s merges %(chains)s. %(survivor)s survives with %(size)s tiles.",{...a,survivor:u(r[0])});case"dead":return o("%(tile)s can never be played: it would merge two safe chains. It is replaced when you draw.",a);case"blocked":return o("%(tile)s cannot be played now: it would found an eighth chain.",a);default:return o("%(tile)s stands alone, touching no other tile.",a)}}var E=".",et="#",G=(t,[e,n])=>t.board[n]?.[e]??E;function ft(t){let{game:e}=t,n=e.chains.filter(({size:r})=>r).map(({key:r})=>{let a=F.filter(i=>G(e,i)===x(r));return{key:r,path:tt(a),middle:L(ht(a))}}),s=new Set(n.map(({middle:r})=>r));return c`
    <div class="board-frame">
      <div class="board ${_(t)?"is-open":""}">
        <svg viewBox="0 0 ${12} ${A.length}" aria-hidden="true">
          ${K(n,({key:r})=>r,r=>Ht(e,r))}
        </svg>
        <div class="squares" role="table" aria-label=${o("The board")}>
          ${[...A].map((r,a)=>c`
            <div role="row">${F.slice(a*12,(a+1)*12).map(i=>Ft(t,i,s))}</div>`)}
        </div>
        <svg viewBox="0 0 ${12} ${A.length}" aria-hidden="true">${Lt(t)}</svg>
      </div>
    </div>`}function Ht({merger:t},{key:e,path:n}){let s=t?.survivor&&t.survivor!==e&&t.chains.includes(e);return H(n,J`<path class="shape ${e} ${s?"is-absorbed":""}" d=${n}></path>`)}function Lt(t){let e=M(t);if(!e||!k(e))return d;let n=ut(dt(e.tile),s=>G(t.game,s)!==E);return J`<path class="preview" d=${tt(n)}></path>`}function Ft(t,e,n){let{game:s,before:r,pending:a}=t,i=L(e),l=a?.tile===i?et:G(s,e),p=l===E&&s.hand?.find(({tile:D})=>D===i);if(p)return c`<div role="cell" class="square">${Dt(t,p)}</div>`;let m=X(l),f=(a?.tile??s.last)===i,$=l!==E&&!!r&&G(r,e)===E;return c`
    <div role="cell" class=${N({square:!0,"is-empty":l===E,"is-loose":l===et,"is-last":f,"is-new":$})} aria-label=${jt(i,l,f,$)}>
      ${f?c`<span class="last-tile" ${B({id:i,at:"board",from:`holder-${s.turn}`,sound:"wood"})}></span>`:d}
      ${m?H(m,Rt(C(s,m),n.has(i))):c`<span class="face" data-text=${i}></span>`}
    </div>`}function Rt({key:t,size:e,safe:n},s){return s?c`
    <span class="sign ${t}" aria-hidden="true">
      <b>${x(t)}</b><small>${n?g("shield"):d}${e}</small>
    </span>`:c`<span class="face in-chain" data-text=${x(t)}></span>`}function jt(t,e,n,s){let r={[E]:o("empty"),[et]:o("a tile in no chain")}[e]??u(X(e)),a=n?o("placed last"):s&&o("new since your last move");return[t,r,a].filter(Boolean).join(", ")}function Dt(t,e){let n={held:!0,"is-previewed":M(t)===e,"is-unplayable":!k(e),"is-hinted":t.hint?.tile===e.tile};return c`
    <button type="button" tabindex="-1" class=${N(n)} data-effect=${e.effect}
        aria-label=${S(e)} aria-disabled=${!_(t)||!k(e)}
        @click=${q(t,e)} @pointerenter=${P(t,e.tile)} @pointerleave=${P(t,null)}>
      ${e.tile}${nt(e)}
    </button>`}function nt({effect:t}){let e={found:"star",extend:"plus",merge:"link",dead:"ban",blocked:"lock"}[t];return e?g(e):d}function Kt(t,e){let n=t.players.map(({worth:s})=>s);for(let s of new Set(e)){let r=t.would_pay[s],a=e.filter(i=>i===s).length;for(let i of n.keys())n[i]+=r[a][i]-r[0][i]}return n}function R({game:t,names:e,you:n,zombies:s},r=[]){if(t.players.some(({worth:$})=>$===null))return"";if(t.bank_competes)return o("The bank’s draws will decide the last bonuses.");let a=Kt(t,r),i=[...e.keys()].filter($=>!s[$]),l=Math.max(...i.map($=>a[$])),p=i.filter($=>a[$]===l),m={winners:v(p.map($=>e[$])),worth:h(l)},f=p.length===1&&p[0]===n;return r.length?f?o("With your cart, you would win with %(worth)s.",m):T("With your cart, %(winners)s would win with %(worth)s.","With your cart, %(winners)s would share the win with %(worth)s.",p.length,m):f?o("As things stand, you would win with %(worth)s.",m):T("As things stand, %(winners)s would win with %(worth)s.","As things stand, %(winners)s would share the win with %(worth)s.",p.length,m)}function $t({game:t,names:e,you:n}){let s=t.players.map(({worth:a})=>a),r=[...e.keys()].sort((a,i)=>s[i]-s[a]);return c`
    <h2>${t.phase==="over"?o("Final fortunes"):o("Net worth when the game stopped")}</h2>
    <ol class="standings">
      ${r.map(a=>c`
        <li class=${a===n?"is-you":""} style="--share: ${(s[a]/s[r[0]]).toFixed(3)}">
          <span>${e[a]}</span><b class="number">${h(s[a])}</b>
        </li>`)}
    </ol>`}var Ut=(t,e)=>e.reduce((n,s)=>n+C(t,s).price,0),gt=(t,e)=>t.filter(n=>n===e).length;function qt({barred:t,options:e},n,{key:s}){if(n.length>=e.limit)return o("Cart full");let r=[...n,s].map(x).sort().join("");return t.sold_out?.includes(r)?o("Sold out"):t.too_dear?.includes(r)?o("Too dear"):null}function yt(t){let{game:e,you:n,draft:{shares:s=[]},hint:r,move:a}=t,i=Ut(e,s),l=e.chains.filter(({size:m})=>m),p=s.length===r?.shares.length;return c`
    <div class="offers" role="group" aria-label=${o("Shares for sale")} data-count=${l.length}>
      ${l.map(m=>Gt(t,s,m))}
    </div>
    <div class="checkout">
      <div class="cart" role="group" aria-label=${o("Your cart")}>
        ${Array.from({length:e.options.limit},(m,f)=>Qt(t,s,f))}
      </div>
      <p class="cart-total number" role="status">
        <b>${h(i)}</b>
        <small>${o("%(cash)s left",{cash:h(e.players[n].cash-i)})}</small>
      </p>
      <button type="button" class="button ${s.length?"primary":""} ${p&&!r.end?"is-hinted":""}" @click=${()=>a({type:"buy",shares:s})}>
        ${s.length?o("Buy and end turn"):o("Buy nothing")}
      </button>
    </div>
    ${e.may_end?c`
      <div class="end-offer">
        <p>${R(t,s)}</p>
        <button type="button" class="button small brass ${p&&r.end?"is-hinted":""}" @click=${()=>zt(t,s)}>
          ${g("flag")}${o("End the game")}
        </button>
      </div>`:d}`}async function zt(t,e){let n=e.length?o("Buy the shares in your cart and end the game?"):o("End the game now?");await at(`${n} ${R(t,e)}`,o("End the game"))&&t.move({type:"buy",shares:e,end:!0})}function Gt({game:t,you:e,hint:n,pending:s,edit:r},a,i){let l=qt(t,a,i),p=gt(a,i.key),m=U(t,e,i.key)+p,f=!l&&p<gt(n?.shares??[],i.key);return c`
    <button type="button" class="offer ${i.key} ${f?"is-hinted":""}" aria-disabled=${!!l} data-chain=${i.key} data-spot=${i.key}
        @click=${()=>l||s||r({shares:[...a,i.key]})}>
      ${y(i.key)}
      <span class="offer-name">${u(i.key)}</span>
      <b class="number">${h(i.price)}</b>
      <small>${l??o("Own %(held)s",{held:m})}</small>
    </button>`}function Qt({pending:t,edit:e},n,s){let r=n[s];if(!r)return c`<span class="slot"></span>`;let a=o("Put back a %(chain)s share",{chain:u(r)});return c`
    <button type="button" class="slot" aria-label=${a} title=${a} ${B({id:`${s} ${r}`,from:r,sound:"card"})}
        @click=${()=>t||e({shares:n.filter((i,l)=>l!==s)})}>
      ${y(r)}${g("close")}
    </button>`}function st({game:t,names:e,yourMove:n}){let s={name:e[t.to_move],chain:t.options.chain&&u(t.options.chain)};return(n?Zt(t,s):Jt(s))[t.phase]}function Zt(t,e){return{place:o("Your turn: place a tile."),found:o("Your tile starts a chain: choose which."),survivor:o("Choose the chain that survives the merger."),next_defunct:o("Choose the chain to settle first."),dispose:o("Keep, sell or trade your %(chain)s shares.",e),buy:t.options.placed?o("Buy up to %(limit)s shares, and end your turn.",t.options):o("You have no tile to play. Buy up to %(limit)s shares.",t.options)}}function Jt(t){return{place:o("%(name)s must place a tile.",t),found:o("%(name)s must choose a chain to found.",t),survivor:o("%(name)s must choose the chain that survives.",t),next_defunct:o("%(name)s must choose the chain to settle first.",t),dispose:o("%(name)s must keep, sell or trade %(chain)s shares.",t),buy:o("%(name)s may buy shares.",t)}}function Q(t){let{phase:e,options:n}=t.game,s={found:o("You get a free share. Dearer chains pay larger bonuses."),survivor:o("They are the same size. Those that you do not choose pay their bonuses and leave the board."),next_defunct:o("They are the same size. Holders of the first can trade before the bank runs short.")}[e];return c`
    ${e==="found"?d:c`<h2>${st(t)}</h2>`}
    <p class="muted">${s}</p>
    <div class="chain-choices">${n.chains.map((r,a)=>Vt(t,r,n.prices?.[a]))}</div>`}function Vt({game:t,you:e,hint:n,pending:s,move:r},a,i=C(t,a).price){let l=U(t,e,a);return c`
    <button type="button" class="chain-choice ${a} ${n?.chain===a?"is-hinted":""} ${s?.chain===a?"is-chosen":""}"
        @click=${()=>r({type:t.phase,chain:a})}>
      ${y(a)}
      <b>${u(a)}</b>
      <small>${h(i)}${l?c` · ${o("you hold %(held)s",{held:l})}`:d}</small>
    </button>`}function vt(t){let{chains:e,survivor:n,defuncts:s}=t.game.merger,r=v(e.filter(p=>p!==n).map(u)),a=n?o("%(survivor)s absorbs %(absorbed)s",{survivor:u(n),absorbed:r}):o("%(chains)s merge",{chains:r}),l=(t.game.house_rules?.shares?[]:s.at(-1)?.to_dispose??[]).map(p=>t.names[p]);return c`
    <div class="desk-note">
      <h2>${O(a)}</h2>
      ${s.map(p=>ot(t,p))}
      ${l.length?c`<p class="muted">${o("Still to keep, sell or trade: %(names)s.",{names:v(l)})}</p>`:d}
    </div>`}function ot({names:t,you:e},{chain:n,paid:s,bank_shares:r}){let a=[...s.keys()].filter(i=>s[i]).sort((i,l)=>s[l]-s[i]);return c`
    <p class="payments">
      <span>${O(o("%(chain)s paid",{chain:u(n)}))}</span>
      ${a.map(i=>c`
        <span class="payment ${i===e?"is-you":""}"><span>${i===e?o("You"):t[i]}</span> <b>+${h(s[i])}</b></span>`)}
      ${r?c`<span class="payment">${T("The bank counted as %(count)s share","The bank counted as %(count)s shares",r)}</span>`:d}
    </p>`}var j=2;function bt(t){let{game:{merger:e,options:n},draft:{sell:s=0,trade:r=0},hint:a,pending:i,move:l}=t,{held:p,price:m,max_trade:f}=n,$=p-s-r,I=(w,Ct)=>()=>i||t.edit({sell:w,trade:Ct}),D=w=>w>=0&&w<=p&&I(w,Math.min(r,Xt(p-w))),Z=w=>w>=0&&w<=f&&I(Math.min(s,p-w),w),Bt=r/j;return c`
    ${ot(t,e.defuncts.at(-1))}
    <div class="fates">
      ${rt({title:o("Keep"),count:$,all:[o("Keep all"),I(0,0)],outcome:o("Worth nothing until it is founded again")})}
      ${rt({title:o("Sell"),count:s,all:[r?o("Sell all the rest"):o("Sell all"),r<p&&I(p-r,r)],fewer:[o("Sell one less"),D(s-1)],more:[o("Sell one more"),D(s+1)],outcome:o("%(total)s, at %(price)s each",{total:h(s*m),price:h(m)})})}
      ${rt({title:o("Trade"),count:r,all:[o("Trade all"),f>0&&Z(f)],fewer:[o("Trade two less"),Z(r-j)],more:[o("Trade two more"),Z(r+j)],outcome:O(te(n,e.survivor,Bt))})}
      <button type="button" class="button primary ${a&&$<p?"is-hinted":""}" @click=${()=>l({type:"dispose",trade:r,sell:s})}>${o("Confirm")}</button>
    </div>`}var Xt=t=>t-t%j;function te({held:t,max_trade:e,survivor_price:n},s,r){let a={chain:u(s),gained:r,price:h(n),worth:h(r*n)};return r?o("%(gained)s %(chain)s, worth %(worth)s",a):e?o("2 for 1 %(chain)s at %(price)s",a):t<j?o("A trade takes two shares"):o("%(chain)s is sold out",a)}function rt({title:t,count:e,outcome:n,all:s,fewer:r=void 0,more:a=void 0}){return c`
    <div class="fate ${e?"is-chosen":""}" role="group" aria-label=${t}>
      <div class="stepper">
        ${wt(r,"minus")}<span role="status">${t} <b class="number">${e}</b></span>${wt(a,"plus")}
      </div>
      <small>${n}</small>
      <button type="button" class="button small" aria-disabled=${!s[1]} @click=${s[1]||d}>${s[0]}</button>
    </div>`}function wt([t,e]=[],n){return t?c`<button type="button" class="button small icon-only" aria-label=${t} aria-disabled=${!e} @click=${e||d}>${g(n)}</button>`:d}function xt({game:t,names:e,views:n}){return c`
    <dl class="open-hands" aria-label=${o("Every player’s tiles")}>
      ${n.map(({hand:s},r)=>c`
        <div class=${r===t.to_move?"is-to-move":""}>
          <dt>${e[r]}</dt>
          <dd>${s.map(a=>c`<span data-effect=${a.effect} title=${S(a)}>${a.tile}</span> `)}</dd>
        </div>`)}
    </dl>`}var ee={found:Q,survivor:Q,next_defunct:Q,dispose:bt,buy:yt};function kt(t){let e=t.yourMove&&ee[t.game.phase];return c`
    <section class="desk ${e?"is-deciding":""} ${t.pending?"is-sent":""}" data-phase=${t.game.phase}
        aria-label=${o("Your move")} tabindex="-1" data-takes-focus>
      ${e?e(t):ne(t)}
    </section>`}function ne(t){let{game:e,playing:n}=t,s=M(t);return s?re(t,s):t.views?xt(t):n?e.merger?vt(t):c`
    ${St(e)}
    <div class="desk-note">
      <h2>${oe(t)}</h2>
      ${se(t)}
    </div>
    ${Ot(t)}`:$t(t)}function se(t){let{game:e,news:n,yourMove:s}=t;return e.may_end?c`<p class="may-end">${g("flag")} ${o("The game can now be ended.")} ${R(t)}</p>`:n.length?c`<p class="news muted">${n.slice(-2).map(r=>c`<span>${O(r)}</span> `)}</p>`:s?c`<p class="muted">${o("Point at a tile, or tap it, to see what it would do.")}</p>`:d}function St({chains:t}){let e=t.filter(({size:n})=>n).map(({key:n,price:s})=>c`<span class="number ${n}"><b>${x(n)}</b> ${h(s)}</span>`);return e.length?c`<p class="prices" aria-hidden="true">${e}</p>`:d}function Ot({game:t,you:e}){let n=t.players[e],s=(r,a)=>c`<span class="number">${y(r)}<span class="visually-hidden">${u(r)}</span> ${a}</span>`;return c`
    <p class="purse">
      ${n?c`<b>${o("You have %(cash)s",{cash:h(n.cash)})}</b>`:d}
      ${n?.shares.map((r,a)=>r?s(b[a],r):d)}
      <small>${T("%(count)s tile in the bag","%(count)s tiles in the bag",t.tiles_left)}</small>
    </p>`}function oe({game:t,names:e,you:n,yourMove:s}){if(s)return o("Place a tile");let r=n!==null&&(t.turn+1)%e.length===n,a=e[t.turn];return t.turn===n?o("Your turn"):r?o("%(name)s is playing, and you are next",{name:a}):o("%(name)s is playing",{name:a})}function re(t,e){let n=t.draft.tapped===e.tile&&_(t)&&k(e);return c`
    ${St(t.game)}
    <div class="desk-note">
      <p class="tile-effect" role=${n?"status":d}>${O(S(e))}</p>
      ${e.effect==="found"?c`<p class="muted">${o("You choose the chain, and its founder gets a free share.")}</p>`:d}
      ${e.survivors?.length===1?e.chains.slice(1).map(s=>ae(t,s)):d}
      ${n?c`
        <button type="button" class="button primary wide" @click=${()=>t.move({type:"place",tile:e.tile},{isConfirmed:!0})}>
          ${o("Place %(tile)s",e)}
        </button>`:d}
    </div>
    ${t.views?d:Ot(t)}`}function ae({game:t,names:e},n){let s=t.would_pay[n]?.[0];if(!s?.some(Boolean))return d;let a=[...new Set(s)].filter(Boolean).sort((p,m)=>m-p).map(p=>{let m=e.filter((f,$)=>s[$]===p);return T("%(amount)s to %(names)s","%(amount)s each to %(names)s",m.length,{amount:h(p),names:v(m)})}),i={chain:u(n),payments:v(a)},l=t.bank_competes?o("%(chain)s would pay %(payments)s, unless the bank outranks them.",i):o("%(chain)s would pay %(payments)s.",i);return c`<p class="muted">${l}</p>`}function _t(t){let{game:e,pending:n,yourMove:s}=t;if(!e.hand?.length)return c`<p class="rack is-bare">${e.hand?o("You have no tiles left."):o("You are watching, so the hands are hidden.")}</p>`;let r=e.hand.filter(({tile:i})=>i!==n?.tile),a=!s||e.phase==="place";return c`
    <div class="rack ${_(t)?"is-open":""}" role="group" aria-label=${o("Your tiles")}
        tabindex="-1" ?data-takes-focus=${a&&!n?.tile} @keydown=${it()}>
      ${K(r,({tile:i})=>i,i=>ie(t,i))}
    </div>`}function ie(t,e){let n={tile:!0,"is-previewed":M(t)===e,"is-unplayable":!k(e),"is-hinted":t.hint?.tile===e.tile},s=r=>({target:a})=>queueMicrotask(()=>{a.isConnected&&(r===null||a.matches(":focus-visible"))&&t.edit({pointedAt:r})});return c`
    <button type="button" class=${N(n)} data-tile=${e.tile} data-effect=${e.effect} ${B({id:e.tile,at:"rack"})}
        aria-disabled=${!_(t)||!k(e)} aria-description=${S(e)}
        @click=${q(t,e)} @pointerenter=${P(t,e.tile)} @pointerleave=${P(t,null)}
        @focus=${s(e.tile)} @blur=${s(null)}>
      <b>${e.tile}</b>
      <span class="tile-signs">${k(e)&&e.chains?e.chains.map(y):nt(e)}</span>
      <small>${mt(e)}</small>
    </button>`}function Y(t,e=t,n=s=>String(s)){let s=["is-down","","is-up"][Math.sign(t-e)+1],r=s?o("It was %(figure)s after your last move.",{figure:n(e)}):d;return H(t,c`<span class="figure ${s}" title=${r}>${n(t)}</span>`)}var ce=10;function At(t){let e=t.names.some(n=>n.length>ce);return c`
    <div class="ledger-card">
      <table class="holdings ${e?"has-long-names":""}" aria-label=${o("Holdings")}>
        <thead>
          <tr>
            <th scope="col" class="ledger-title">${o("Holdings")}</th>
            ${b.map(n=>c`<th scope="col" title=${u(n)}>${y(n)}<span class="visually-hidden">${u(n)}</span></th>`)}
            <th scope="col" title=${o("Net worth if the game ended now")}>${o("Worth")}</th>
          </tr>
        </thead>
        <tbody>${t.names.map((n,s)=>pe(t,s))}</tbody>
      </table>
      <p class="ledger-key" aria-hidden="true">
        ${le(t.game)}
      </p>
    </div>`}var Mt=()=>({first:o("Largest holder"),second:o("Second largest"),third:o("Third largest")});function le({chains:[t],players:e}){let n=e.some(({shares:a})=>a===null),s=n||e.some(({cash:a})=>a===null),r=Object.entries(Mt()).filter(([a])=>a in t&&!n);return c`
    ${r.map(([a,i])=>c`<span><i class="stake is-${a}"></i>${i}</span>`)}
    ${s?c`<span>${g("eye-closed")}${o("Hidden until the end")}</span>`:d}`}var Et=()=>c`<span class="is-hidden" role="img" aria-label=${o("Hidden until the end")} title=${o("Hidden until the end")}>${g("eye-closed")}</span>`,Tt=(t,e)=>t===null?Et():Y(t,e??t,h);function pe({game:t,before:e,names:n,you:s},r){let{cash:a,shares:i,worth:l}=t.players[r],p=e?.players[r];return c`
    <tr class=${r===s?"is-you":""}>
      <th scope="row">
        <span class="holder" data-spot="holder-${r}" title=${n[r]}>${n[r]}</span>
        <span class="cash"><span class="visually-hidden">${o("Cash")}</span> ${Tt(a,p?.cash)}</span>
      </th>
      ${i?t.chains.map((m,f)=>c`<td>${de(m,r,i[f],p?.shares?.[f])}</td>`):c`<td colspan=${b.length}>${Et()}</td>`}
      <td class="worth">${Tt(l)}</td>
    </tr>`}function de(t,e,n,s){if(!n)return c`<span class="stake is-none"><span class="visually-hidden">0</span></span>`;let r=([l])=>t.size&&t[l]?.includes(e),[a,i]=Object.entries(Mt()).find(r)??[];return c`
    <span class="stake ${t.key} ${a?`is-${a}`:""}">${Y(n,s)}</span>
    ${i?c`<span class="visually-hidden">${i}</span>`:d}`}function Yt({game:t,before:e}){return c`
    <div class="ledger-card">
      <table class="market ${t.chains[0].third?"has-three":""}" aria-label=${o("Market")}>
        <thead>
          <tr>
            <th scope="col" class="ledger-title">${o("Market")}</th>
            <th scope="col">${o("Size")}</th>
            <th scope="col">${o("Price")}</th>
            <th scope="col">${o("Stock")}</th>
            <th scope="col">${o("Bonuses")}</th>
          </tr>
        </thead>
        <tbody>${t.chains.map((n,s)=>ue(n,e?.chains[s]))}</tbody>
      </table>
    </div>`}function ue({key:t,size:e,price:n,left:s,bonuses:r,safe:a},i){let l=c`<span class="safe" role="img" aria-label=${o("Safe")} title=${o("Safe: it can no longer be absorbed")}>${g("shield")}</span>`;return c`
    <tr class=${e?"":"is-off"} data-chain=${t}>
      <th scope="row"><span class="chain-name">${y(t)}${u(t)}</span></th>
      <td>${a?l:d}${e?Y(e,i?.size):"–"}</td>
      <td class="price">${e?Y(n,i?.price,h):"–"}</td>
      <td>${Y(s,i?.left)}</td>
      <td class="bonuses">${e?r.map(p=>c`<span>${h(p)}</span> `):"–"}</td>
    </tr>`}function bs({game:t,you:e}){let{cash:n,shares:s}=t.players[e],r=s.flatMap((i,l)=>i?`${i} ${u(b[l])}`:[]),a=o("You have %(cash)s",{cash:v([h(n),...r])});return[...t.hand.map(S),a].join(" ")}function xs({game:t},e){let{cash:n,worth:s}=t.players[e],r=a=>a===null?o("Hidden until the end"):h(a);return`${o("Worth")} ${r(s)}, ${o("Cash")} ${r(n)}`}function ks(t){let e=t.views?{...t,game:he(t)}:t;return c`
    <div class="acquire ${e.views?"is-replay":""}" style="--players: ${e.names.length}">
      <div class="felt kit-felt">${ft(e)}${e.views?d:_t(e)}</div>
      ${kt(e)}
      <div class="ledger" role="region" tabindex="0" aria-label=${o("Market and holdings")}>${Yt(e)}${At(e)}</div>
    </div>`}function he({game:t,views:e}){return{...e[t.to_move]??t,players:e.map((n,s)=>n.players[s])}}var Ss=({game:t})=>t.phase==="buy"?t.forced:null;function Os({bag:t},{shuffled:e}){return e(F.map(L)).join()===t.join()}export{O as decorate,ks as draw,Os as followsSeed,Ss as forcedMove,bs as handInWords,st as prompt,xs as scoreInWords};
