import{G as H,P as O,a as p,b as m,c as k,f as nt,g as it,h as lt,n as ct,p as I}from"../../js/chunks/7MH5KSOH.js";import{b as o,c as W}from"../../js/chunks/2JXJVCRN.js";var u=["carrots","cabbages","tomatoes","aubergines","sunflowers"],v=6,S=6,x=t=>[o("Carrots"),o("Cabbages"),o("Tomatoes"),o("Aubergines"),o("Sunflowers")][t],B=t=>[o("Spring"),o("Summer"),o("Autumn")][t],pt=t=>`${"ABCDEF"[t%v]}${Math.floor(t/v)+1}`,K=t=>({pair:{picture:"##",name:o("two in a row")},row:{picture:"###",name:o("three in a row")},corner:{picture:"##/#.",name:o("three in an L")},long_row:{picture:"####",name:o("four in a row")},block:{picture:"##/##",name:o("four in a square")},tee:{picture:"###/.#.",name:o("four in a T")},hook:{picture:"###/#..",name:o("four in an L")},step:{picture:"##./.##",name:o("four in a Z")}})[t];function D({key:t,pays:e}){let[s,a,n]={biggest_bed:[o("Biggest bed"),o("%(n)s for each square of your biggest bed",{n:e}),".11./1111/111./.1.."],big_beds:[o("Big beds"),o("%(n)s for each bed of five squares or more",{n:e}),"111./11../..22/.222"],patchwork:[o("Patchwork"),o("%(n)s for each separate bed",{n:e}),"00.4/...4/3.../3.00"],variety:[o("Variety"),o("%(n)s for each different crop",{n:e}),"0..1/.2../..../3.4."],straight:[o("Longest line"),o("%(n)s for each square of your longest straight line of one crop",{n:e}),"..../0000/..../...."],blocks:[o("Neat squares"),o("%(n)s for each crop that fills a two-by-two square",{n:e}),"22../22../..44/..44"],companions:[o("Good company"),o("%(n)s for each side where two different crops touch",{n:e}),"..../.34./.34./.34."],full_lines:[o("Full rows"),o("%(n)s for each row or column with no free square",{n:e}),".2../.2../04o1/.3.."],fence:[o("Along the fence"),o("%(n)s for each planted square at the edge",{n:e}),"4444/4..4/4..4/4444"],corners:[o("Corners"),o("%(n)s for each planted corner",{n:e}),"2..2/..../..../2..2"],waterside:[o("Waterside"),o("%(n)s for each planted square beside the pond",{n:e}),".11./1~~1/.11./...."],rockery:[o("Rockery"),o("%(n)s for each planted square beside a rock",{n:e}),".3../3o3./.3../...."]}[t];return{name:s,rule:a,picture:n}}var z=(t,e)=>Array.from({length:t},(s,a)=>e(360*a/t)),dt=p`
  <svg class="allot-sprites" aria-hidden="true"><defs>
    <g id="allot-carrots" stroke-linecap="round" stroke-linejoin="round">
      <path d="M25 15C21 10 22 5 25 2c3 3 3 8 0 13Zm0 0c1-6 5-10 11-11-1 6-5 10-11 11Zm0 0c4-3 10-3 13 0-3 3-9 4-13 0Z" fill="#57a63e" stroke="#2c6125" stroke-width="1.1"/>
      <path d="M17 13c4-3 13 5 10 10-3 5-15 12-22 14-2 0-2-1-2-2 2-7 9-19 14-22Z" fill="#f5862a" stroke="#a3470c" stroke-width="1.2"/>
      <path d="M26 19c2 6-14 15-22 17 8-5 18-11 22-17Z" fill="#dd6a14"/>
      <path d="m14 18 4 3m-8 3 3 2m6 2-2-2" stroke="#a3470c" stroke-width="1.1"/>
      <path d="M18 16q2-1 4 1" fill="none" stroke="#ffd2a1" stroke-width="1.6"/>
    </g>
    <g id="allot-cabbages" stroke="#1f5a3c" stroke-width="1.1" stroke-linecap="round">
      ${z(6,t=>m`<path transform="rotate(${t+15} 20 20)" d="M20 20C7 15 10 4 15 4q5-4 10 0c5 0 8 11-5 16Z" fill=${t%120?"#3f9463":"#55ab72"}/>`)}
      <circle cx="20" cy="20" r="11" fill="#c4e8a0"/>
      <path d="M11 14c8 0 14 7 12 16.5A11 11 0 0 1 11 14Z" fill="#9bd583"/>
      <path d="M30 15c-7 1-12 7-12 15.8A11 11 0 0 0 30 15Z" fill="#80c673"/>
      <path d="M22 29q2-6 6-10m-4 5h4m-12 3q0-5-4-9" fill="none" stroke="#e9f8d2" stroke-width="1"/>
    </g>
    <g id="allot-tomatoes" stroke-linecap="round" stroke-linejoin="round">
      <path d="M20 10C10 5 3 13 4 22c1 10 9 14 16 14s15-4 16-14c1-9-6-17-16-12Z" fill="#e5402f" stroke="#8d1a14" stroke-width="1.2"/>
      <path d="M35 20c1 18-24 19-29 8 9 7 26 5 29-8Z" fill="#c22a20"/>
      <path d="M8.5 21q0-4 3-6" fill="none" stroke="#ffc4b5" stroke-width="2.2"/>
      <path d="m20 9-8-3 3 5-5 4 8-1 2 6 3-6 7 1-4-4 3-5Z" fill="#57a63e" stroke="#2c6125" stroke-width="1.1"/>
      <path d="M20 11q0-5 3-8" fill="none" stroke="#2c6125" stroke-width="2.4"/>
    </g>
    <g id="allot-aubergines" stroke-linecap="round" stroke-linejoin="round">
      <path d="M24 9c-3 8-10 8-16 11-7 4-5 16 6 17 12 0 22-12 20-24Z" fill="#7140a0" stroke="#351a52" stroke-width="1.2"/>
      <path d="M33 16c0 14-18 25-27 16 10 4 22-4 27-16Z" fill="#552b80"/>
      <path d="M8 27q1-3 5-4l4-1.5" fill="none" stroke="#d6b6f2" stroke-width="2.2"/>
      <path d="M31 7c-6-2-9 2-10 7l5-1 2 6 3-4 5 3c1-5 0-9-5-11Z" fill="#6bb548" stroke="#2c6125" stroke-width="1.1"/>
      <path d="M31 8q1-3 4-5" fill="none" stroke="#2c6125" stroke-width="2.6"/>
    </g>
    <g id="allot-sunflowers" stroke="#a86a06" stroke-width="0.9" stroke-linejoin="round">
      ${z(8,t=>m`<path transform="rotate(${t+22} 20 20)" d="M20 15q-7-7 0-13 7 6 0 13Z" fill="#f2a913"/>`)}
      ${z(8,t=>m`<path transform="rotate(${t} 20 20)" d="M20 15q-7-7 0-13.5Q27 8 20 15Z" fill="#ffd23d"/>`)}
      <circle cx="20" cy="20" r="8" fill="#6b3d1a" stroke="#3f220c"/>
      <circle cx="20" cy="20" r="4.6" fill="none" stroke="#c48a44" stroke-width="1.6" stroke-linecap="round" stroke-dasharray="0 3.21"/>
    </g>
    <g id="allot-rock" stroke-linejoin="round">
      <ellipse cx="21" cy="31" rx="17" ry="6" fill="#0004"/>
      <path d="m5 28 3-13 10-8 11 3 6 11-1 10-15 3Z" fill="#9c9a94" stroke="#4f4c48" stroke-width="1.2"/>
      <path d="m9 15.5 9-7.5 10.5 2.7L25 19l-10 2Z" fill="#c6c3ba"/>
      <path d="m25 19 3.7-8 5.6 10-.9 9.5-11 2.2Z" fill="#807e79"/>
      <path d="M4 30q1-6 5-4 3-2 5 2 4 0 4 5-9 2-14-3Z" fill="#6fa24a" stroke="#3d6a2b"/>
    </g>
    <g id="allot-duck">
      <ellipse cx="20" cy="27" rx="14" ry="4" fill="none" stroke="#e3f6fb" stroke-opacity=".7"/>
      <path d="M8 17q5 4 13 2h8c2 7-3 9-10 9S8 24 8 17Z" fill="#fffcf2"/>
      <circle cx="26" cy="15" r="4.6" fill="#fffcf2"/>
      <path d="m30 14 5 1.5-5 2Z" fill="#f5862a"/><circle cx="27.3" cy="14" r=".9" fill="#2c2118"/>
      <path d="M14 22q4 4 9 0" fill="none" stroke="#d5ccb6" stroke-width="1.2" stroke-linecap="round"/>
    </g>
    <g id="allot-lily">
      <path d="m20 21 8-4a9 8 0 1 0 1 5Z" fill="#58ab63" stroke="#2f7347"/>
      ${z(6,t=>m`<path transform="rotate(${t} 17 20)" d="M17 20q-3-3 0-6 3 3 0 6Z" fill="#fbd3e2"/>`)}
      <circle cx="17" cy="20" r="1.5" fill="#ffd23d"/>
    </g>
    <g id="allot-tree">
      <path d="M-2 0v-18h4V0Z" fill="#6b4526"/>
      <path class="allot-leaves" d="M-11-13a9 9 0 0 1-2-16 13 13 0 0 1 25-2 10 10 0 0 1-1 18Z"/>
      <path class="allot-fruit" d="M-8-22h0M2-33h0M8-21h0M-1-19h0M-6-31h0" stroke-width="4" stroke-linecap="round"/>
    </g>
  </defs></svg>`,M=(t,e=!1)=>p`
  <svg class="allot-plant" viewBox="0 0 40 40" aria-hidden="true">${tt(t,e)}</svg>`;function tt(t,e){let s=`#allot-${u[t]}`;return e?m`<use href=${s} transform="translate(-1 -1) scale(.68)"/><use href=${s} transform="translate(14 14) scale(.68)"/>`:m`<use href=${s}/>`}function T(t,e){let s=t.split("/"),[a,n]=[(4-s[0].length)*5,s.length===1?5:0],r=(l,i,c)=>m`<rect x=${a+i*10+.6} y=${n+c*10+.6} width="8.8" height="8.8" rx="2" data-crop=${l==="#"?e:l}/>`;return p`
    <svg class="allot-diagram" viewBox="0 0 40 ${Math.max(2,s.length)*10}" aria-hidden="true">
      ${s.map((l,i)=>[...l].map((c,h)=>r(c,h,i)))}
    </svg>`}var ht=p`
  <svg viewBox="0 0 40 48" aria-hidden="true">
    <path d="m13 28-6 17 6-2 4 5 4-18Zm14 0 6 17-6-2-4 5-4-18Z" fill="currentColor"/>
    <path d="m13 28-6 17 6-2 4 5 4-18Zm14 0 6 17-6-2-4 5-4-18Z" fill="#0003"/>
    ${z(14,t=>m`<circle transform="rotate(${t} 20 19)" cx="20" cy="5" r="4.2" fill="currentColor"/>`)}
    <circle cx="20" cy="19" r="13" fill="#fffaea" stroke="#ecbb5a" stroke-width="1.5"/>
  </svg>`,ft=p`
  <svg class="allot-shed" viewBox="0 0 200 250" aria-hidden="true" stroke-linejoin="round" stroke-linecap="round">
    <use href="#allot-tree" transform="translate(150 130) scale(2.8)"/>
    <ellipse cx="88" cy="172" rx="80" ry="9" fill="#0003"/>
    <path d="M24 170V92l60-40 60 40v78Z" fill="#5f9aa0" stroke="#2d565c" stroke-width="2"/>
    <path d="M39 84v86M54 74v96M69 64v106M84 54v116M99 64v106M114 74v96M129 84v86" stroke="#497f86" stroke-width="1.5"/>
    <path d="m14 96 70-47 70 47" fill="none" stroke="#55341b" stroke-width="10"/>
    <path d="M40 170v-64h36v64Z" fill="#d2452f" stroke="#fffaea" stroke-width="3"/>
    <circle cx="69" cy="140" r="2.5" fill="#ecbb5a"/>
    <path class="allot-windows" d="M94 106h34v28H94Zm17 0v28m-17-14h34" stroke="#fffaea" stroke-width="3"/>
    <use href="#allot-sunflowers" transform="translate(92 126) scale(.45)"/>
    <use href="#allot-sunflowers" transform="translate(111 126) scale(.45)"/>
    <path d="M90 140h42l-3 10H93Z" fill="#8a5a32" stroke="#55341b" stroke-width="1.5"/>
    <path d="M58 184h0m-8 14h0m-4 16h0m-12 14h0" stroke="#d8cba6" stroke-width="13"/>
    <ellipse cx="138" cy="236" rx="46" ry="5" fill="#0003"/>
    <use href="#allot-cabbages" transform="translate(100 180) scale(.8)"/>
    <use href="#allot-carrots" transform="translate(144 178) scale(.8)"/>
    <use href="#allot-tomatoes" transform="translate(126 184) scale(.7)"/>
    <path d="m88 200 26 20h34m-32 0-4 15" fill="none" stroke="#55341b" stroke-width="4"/>
    <path d="M100 203h78l-18 20h-46Z" fill="#3572b8" stroke="#1d4474" stroke-width="2"/>
    <circle cx="162" cy="226" r="8" fill="#ecbb5a" stroke="#33261a" stroke-width="4"/>
  </svg>`,Z=(t,e,s)=>m`<use href="#allot-tree" transform="translate(${t} ${e}) scale(${s})"/>`,ut=t=>p`
  <svg class="allot-village" viewBox="0 0 1000 80" preserveAspectRatio="xMidYMax slice" aria-hidden="true">
    <g class="allot-sun" transform="translate(${455+t*28} ${24+(t-3)**2})">
      <circle r="17" opacity=".35"/><circle r="11"/>
    </g>
    <path class="allot-cloud" d="M372 27a8 8 0 0 1 10-10 11 11 0 0 1 21 0 7 7 0 0 1 10 10Zm178-6a6 6 0 0 1 8-8 9 9 0 0 1 17 1 5 5 0 0 1 7 7Zm190 2a6 6 0 0 1 8-8 9 9 0 0 1 17 1 5 5 0 0 1 7 7Z"/>
    <path class="allot-far" d="M0 50q110-34 240-6t250-6 270 4 240-6v44H0Z"/>
    <g transform="translate(-330 0)">
      <path d="M742 64V32h13v14h26v18Zm50 0V49h26v15Zm-192 0V48h30v16Zm-144 2V50h24v16Z" fill="#f6ead0"/>
      <path d="m740 33 8.5-22 8.5 22Zm15 14v-8h22l7 8Zm34 3 6-10h20l6 10ZM597 49l7-11h22l7 11Zm-144 2 15-12 15 12Z" fill="#b5533a"/>
      <path d="M747 37h3v6h-3Zm15 14h3v6h-3Zm9 0h3v6h-3Zm26 2h5v5h-5Zm11 0h5v5h-5Zm-202-1h5v5h-5Zm13 0h5v5h-5Zm-154 2h6v6h-6Z" class="allot-windows"/>
    </g>
    <path class="allot-near" d="M0 66q160-16 330-4t340-1 330 1v18H0Z"/>
    ${[Z(225,70,1.1),Z(345,72,.9),Z(375,70,1.2),Z(520,70,1),Z(690,70,1.2),Z(722,73,.8),Z(800,71,1)]}
    <g transform="translate(-345 0)">
    <path d="M905 72V54l32-17 32 17v18Z" fill="#fffaea"/>
    <path d="m937 37-21 17v18h10V54Zm0 0 21 17v18h-10V54Zm0 0V26l11 3.5-10 3.5v4Z" fill="#d2452f"/>
    <path d="m930 72 7-16 7 16Z" fill="#5d381f"/>
    </g>
    <path class="allot-lawn" d="M0 74q250-7 500-2t500-1v10H0Z"/>
  </svg>`;var At=(t,e)=>String(t)===String(e);function et(t){let e=t.options.flatMap((s,a)=>Object.entries(s).map(([n,r])=>{let l=[...n].map(i=>Number.parseInt(i,36));return t.phase==="market"?{move:{type:"sell",crops:l.map(i=>u[i])},show:r}:{move:{type:"plant",packet:a,squares:l},show:r}}));return t.options.length&&!e.length?[{move:{type:"rest"}}]:e}function st({game:t,pending:e,views:s,you:a},n){return(n===a?e??t.choice:null)??s?.[n]?.choice??null}function mt(t){let{game:e,draft:s,hint:a,isLesson:n,viewpoint:r,views:l,yourMove:i}=t,c=st(t,r),h=et(l?.[r]??e),$=n?null:a,g=c??(s.over===JSON.stringify(a)?s:$)??{},w={isMade:!!c,isOpen:i&&!c,options:h,fits:[]};if(e.phase==="market"){let y=g.crops??[],A=h.find(({move:Pt})=>At(Pt.crops,y));return{...w,crops:y,marks:[],squares:[],option:c||i?A:null}}let{packet:f,squares:d=[]}=g,_=h.filter(({move:y})=>y.squares&&y.packet===f),b=_.filter(({move:y})=>d.every(A=>y.squares.includes(A))),P=d.length&&b.length===1?b[0]:null,G=u.indexOf(e.packets[0]?.[f]?.crop),X=P?.move.squares??d;return{...w,crops:[],packet:f,crop:G,marks:d,places:_,fits:b,option:P,squares:X}}var E=({edit:t,hint:e},s)=>t({...s,over:JSON.stringify(e)}),j=(t,e)=>t.some(({move:s})=>s.squares.includes(e));function kt(t,e,s){e.isOpen&&s!==e.packet&&E(t,{packet:s,squares:[]})}function $t(t,{packet:e,marks:s,fits:a,places:n},r){s.includes(r)?E(t,{packet:e,squares:s.filter(l=>l!==r)}):j(n,r)&&E(t,{packet:e,squares:j(a,r)?[...s,r]:[r]})}function gt(t,{packet:e,places:s},a){let n=[];for(let r of a){let l=[...n,r];s.some(({move:c})=>l.every(h=>c.squares.includes(h)))&&!n.includes(r)&&n.push(r)}E(t,{packet:e,squares:n})}function F(t,{crops:e,isOpen:s},a){let n=r=>e.includes(r)!==(r===u[a]);s&&E(t,{crops:u.filter(n)})}var wt=40,J=t=>[t%v*wt,Math.floor(t/v)*wt],L=t=>`translate(${J(t)})`;function C(t,e){let{game:s}=t,a=[...s.players[e].plot].map(r=>r==="."?null:Number(r)),n=st(t,e);for(let r of n?.squares??[])a[r]=u.indexOf(s.packets[0][n.packet].crop);return a}var V=(t,e)=>e.reduce((s,a)=>s+t.yields[a],0),U=(t,e,s)=>V(t,[...e.keys()].filter(a=>e[a]===s));function Bt(t,e){let s=n=>t[n]===e,a=(n,r,l)=>`M${J(n).map(i=>i+7)}h${r}v${l}h-${r}Z`;return[...t.keys()].filter(s).map(n=>{let[r,l]=[n%v<v-1&&s(n+1),s(n+v)];return r&&l&&s(n+v+1)?a(n,66,66):a(n,r?66:26,26)+a(n,26,l?66:26)}).join("")}function zt(t,e){let s=t.wet.includes(e);return m`<g transform=${L(e)}>
    <rect class=${s?"allot-wet":"allot-soil"} x="1" y="1" width="38" height="38" rx="5"/>
    ${s?m`<path class="allot-drops" d="M15 12c6 8 4 11 0 11s-6-3 0-11Zm10 6c6 8 4 11 0 11s-6-3 0-11Z"/>`:m`<path class="allot-furrows" d=${e%5%2?"M8 11h15m4 0h5M8 20h5m4 0h15M8 29h24":"M8 11h24M8 20h16m4 0h4M8 29h7m4 0h13"}/>`}
  </g>`}function xt(t,e){let[s,a]=t.pond,n=`M${J(s).map(r=>r+20)}L${J(a).map(r=>r+20)}`;return m`
    ${e.map((r,l)=>zt(t,l))}
    <g stroke-linecap="round">
      <path d=${n} stroke="#6fa24a" stroke-width="39"/>
      <path d=${n} stroke="#d8cba6" stroke-width="36"/>
      <path d=${n} stroke="#3a8fb7" stroke-width="32"/>
      <path d=${n} stroke="#62b6d6" stroke-width="24"/>
    </g>
    <use href="#allot-lily" transform=${L(s)}/>
    <use href="#allot-duck" transform=${L(a)}/>
    ${t.rocks.map(r=>m`<use href="#allot-rock" transform=${L(r)}/>`)}
    ${u.map((r,l)=>{let i=Bt(e,l);return m`<path class="allot-bed-edge" d=${i}/><path class="allot-bed" data-crop=${l} d=${i}/>`})}`}function ot(t,e){let s=C(t,e),a=u.map((n,r)=>[x(r),U(t.game,s,r)]).filter(([,n])=>n).map(n=>n.join(" "));return I(a)||o("Bare ground")}function yt(t,e){let{game:s}=t,a=C(t,e),n=(r,l)=>m`<g transform=${L(l)}>${it(r,m`
    <g class="allot-sprout">${tt(r,s.wet.includes(l))}</g>`)}</g>`;return p`
    <svg class="allot-small" viewBox="0 0 240 240" role="img" aria-label=${ot(t,e)}>
      ${xt(s,a)}
      ${a.map((r,l)=>r===null?k:n(r,l))}
    </svg>`}function Tt(t,e,s){let a=t.pond.includes(e)&&o("Pond")||t.rocks.includes(e)&&o("Rock")||(s===null?o("Bare ground"):x(s));return[pt(e),a,...t.wet.includes(e)?[o("wet")]:[]].join(", ")}var N=[];function vt({clientX:t,clientY:e}){let s=document.elementFromPoint(t,e)?.closest("[data-square]");return s?Number(s.getAttribute("data-square")):null}function Mt(t,e){let{game:s,hint:a,isLesson:n,viewpoint:r}=t,l=C(t,r),i=e.isOpen&&e.packet!==void 0,c=e.isOpen&&s.phase==="market",h=t.views&&(e.isMade?e:s.players[r].planted)?.squares||[],$=f=>{let d=i&&f.buttons&&N.length?vt(f):null;d===null||d===N.at(-1)||(N.push(d),gt(t,e,N))},g=(f,d)=>{d.detail&&N.length>1||(i&&$t(t,e,f),c&&l[f]!==null&&F(t,e,l[f]))},w=(f,d)=>{let _=s.wet.includes(d),b=i&&e.squares.includes(d),P=e.crops.includes(u[f]),G=i?j(e.places,d):c&&f!==null,X={"is-marked":b,"is-sold":P,"is-latest":h.includes(d),"is-open":i&&!e.option&&j(e.fits,d),"is-hinted":n&&e.isOpen&&!!a?.squares?.includes(d)},y=O({id:`${r} ${d}`,from:"drop",to:`stall-${f}`,sound:"wood"});return p`
      <button type="button" class="allot-square ${nt(X)}" data-square=${d}
        data-crop=${b?e.crop:k} tabindex=${d===(e.marks.at(-1)??0)?0:-1}
        aria-label=${Tt(s,d,f)} aria-pressed=${b||P}
        aria-disabled=${!G} @click=${A=>g(d,A)}>
        ${f===null?k:p`<span ${y}>${M(f,_)}</span>`}
        ${b?p`<span class="allot-ghost">${M(e.crop,_)}</span>`:k}
      </button>`};return p`
    <div class="allot-plot ${i?"is-marking":""}">
      <svg viewBox="0 0 240 240" aria-hidden="true">${xt(s,l)}</svg>
      <div class="allot-squares" role="group" aria-label=${o("The plot of %(name)s",{name:t.names[r]})}
        @keydown=${H(v)} @pointermove=${$}
        @pointerdown=${f=>N=[vt(f)].filter(d=>d!==null)}>
        ${l.map(w)}
      </div>
    </div>`}var q=t=>t.reduce((e,s)=>e+s,0),Y=t=>Math.min(t.past_prices.length,2),R=t=>p`<b class="allot-coin">${t}</b>`,rt=t=>W("%(count)s plant","%(count)s plants",t),at=(t,e)=>t.week===t.past_prices.length*S?t.players[e].seasons.at(-1):null;function bt(t,e){let s=t.phase==="planting"&&at(t,e);return s?p`<i class="allot-gain">+${s.market+q(s.show)}</i>`:k}function Zt({game:t,viewpoint:e}){let s=t.week-Y(t)*S,a={planting:o("Week %(n)s of %(all)s",{n:s+1,all:S}),market:o("Market day"),over:o("The year is over")}[t.phase];return p`
    <div class="allot-sky">
      ${ut(s)}
      <p class="allot-sign"><strong>${B(Y(t))}</strong> ${a}</p>
      <p class="allot-purse">${o("Coins")} ${R(t.players[e].coins)}${bt(t,e)}</p>
    </div>`}function Et(t,e){let s=e.option?.move.squares?V(t,e.squares):0;return{supply:t.supply.map((n,r)=>n+(r===e.crop?s:0)),prices:s?t.prices_after[e.packet][s]:t.prices}}function qt({game:t},e){let s=t.phase==="over",{supply:a,prices:n}=s?{prices:t.past_prices.at(-1)}:Et(t,e),r=[...u.keys()].sort((i,c)=>n[c]-n[i]),l=(i,c)=>{let h=s?0:Math.sign(n[i]-t.prices[i]);return p`
      <li ${O({id:`stall ${i}`,at:c})} data-spot="stall-${i}" data-change=${h}>
        ${M(i)}
        <span class="allot-stall-name">${x(i)}</span>
        ${R(n[i])}
        <small class=${s||a[i]===t.supply[i]?"":"is-changed"}>
          ${s?k:rt(a[i])}</small>
      </li>`};return p`
    <section class="allot-market">
      <h2>${o("Market prices")} <small>${o("The scarcest crop pays most")}</small></h2>
      <ol>${lt(r,i=>i,l)}</ol>
    </section>`}function Ot({game:t,draft:e,edit:s,viewpoint:a},n){let r=t.players[a].show,l=(i,c)=>{let{name:h,rule:$,picture:g}=D(i),w=n.option?.show[c]??r[c],f=w-r[c],d=e.prize===c;return p`
      <button type="button" class="allot-prize" aria-pressed=${d}
        @click=${()=>s({prize:d?null:c})} @blur=${()=>d&&s({prize:null})}>
        ${T(g)}
        <strong>${h}</strong>
        <span class="allot-rule">${$}</span>
        <span class="allot-rosette">${ht}<b>${w}</b>
          ${f?p`<i class=${f>0?"is-up":""}>${f>0?"+":"−"}${Math.abs(f)}</i>`:k}
        </span>
      </button>`};return p`
    <section class="allot-show">
      <h2>${o("The show")} <small>${o("After each market, for what you keep")}</small></h2>
      ${t.prizes.map(l)}
    </section>`}function St(t){let{game:e,names:s,viewpoint:a,playing:n}=t,r=s.map((c,h)=>(a+h)%s.length).slice(1),l=c=>{let h=e.players[c].has_chosen;return p`
      <li>
        ${yt(t,c)}
        <p><span>${s[c]}</span>${R(e.players[c].coins)}</p>
        ${bt(e,c)}
        ${h&&n?p`<span class="allot-ready" role="img" aria-label=${o("Has chosen")}>${ct("check")}</span>`:k}
      </li>`},i=[1,2,3,6].filter(c=>r.length>c).length;return p`
    <div class="allot-others">
      ${r.length?p`<ul class="allot-neighbours" data-size=${i} aria-label=${o("Neighbours")}>${r.map(l)}</ul>`:ft}
      ${jt(e.players[a])}
    </div>`}function jt({seasons:t}){let e=s=>{let a=t[s];return p`<tr><th scope="row">${B(s)}</th>
      <td>${a?.market??"–"}</td><td>${a?q(a.show):"–"}</td></tr>`};return p`
    <table class="allot-ledger">
      <thead><tr><td></td><th scope="col">${o("Market")}</th><th scope="col">${o("The show")}</th></tr></thead>
      <tbody>${[0,1,2].map(e)}</tbody>
    </table>`}var Q=({crop:t,shape:e})=>`${x(u.indexOf(t))}, ${K(e).name}`;function Nt(t,e){let{game:s}=t;if(s.phase==="over")return k;let a=s.phase==="market";return p`
    <div class="allot-bench">
      <div class="allot-choices" @keydown=${H()}>${a?Vt(t,e):Lt(t,e)}</div>
      ${Rt(s,s.packets[a?0:1])}
      <div class="allot-action"><p role="status">${Wt(t,e)}</p>${It(t,e)}</div>
    </div>`}var Ct=({options:t})=>t.some(({move:e})=>e.squares?.length===1);function Lt(t,e){let{game:s,hint:a,isLesson:n}=t;return s.packets[0].map((r,l)=>{let i=u.indexOf(r.crop),c=e.options.some(({move:g})=>g.packet===l),h=e.isOpen&&!c,$=n&&e.isOpen&&a?.packet===l&&e.packet!==l;return p`
      <button type="button" class="allot-packet ${$?"is-hinted":""}" data-crop=${i}
        ${O({id:`packet ${s.week} ${l}`,from:"next-week",sound:"deal"})}
        ?data-takes-focus=${l===0} ?data-faded=${h||e.isMade&&e.packet!==l}
        aria-label=${Q(r)} aria-pressed=${e.packet===l}
        aria-disabled=${!e.isOpen||!c} @click=${()=>c&&kt(t,e,l)}>
        <strong>${h?o("No room"):x(i)}</strong>
        ${M(i)}${T(Ct(e)?"#":K(r.shape).picture,i)}
      </button>`})}function Vt(t,e){let{game:s,hint:a,isLesson:n,viewpoint:r}=t,l=C(t,r);return u.map((i,c)=>{let h=U(s,l,c);if(!h)return k;let $=e.crops.includes(i),g=n&&e.isOpen&&!$&&a?.crops?.includes(i),w=h*s.prices[c];return p`
      <button type="button" class="allot-crate ${g?"is-hinted":""}" data-takes-focus
        aria-label=${o("%(crop)s: sell for %(coins)s",{crop:x(c),coins:w})}
        aria-pressed=${$} aria-disabled=${!e.isOpen} @click=${()=>F(t,e,c)}>
        ${M(c)}<small>×${h}</small>${R(w)}
        <strong>${$?o("To sell"):o("To keep")}</strong>
      </button>`})}function Rt(t,e){if(!e)return k;let s=t.phase==="market"||(t.week+1)%S===0,a=n=>{let r=u.indexOf(n.crop);return p`<span role="img" aria-label=${Q(n)}>${M(r)}${T(K(n.shape).picture,r)}</span>`};return p`
    <div class="allot-next" data-spot="next-week">
      <small>${s?o("Next season"):o("Next week")}</small>${e.map(a)}
    </div>`}function _t(t,e){let s=C(t,t.viewpoint),a=n=>U(t.game,s,n)*t.game.prices[n];return{market:q(e.crops.map(n=>a(u.indexOf(n)))),show:q(e.option.show)}}function Wt(t,e){let{game:s,draft:a,viewpoint:n}=t;if(Number.isInteger(a.prize)){let{name:i,rule:c}=D(s.prizes[a.prize]);return p`<b>${i}</b> · ${c}`}if(s.phase==="market")return e.option?o("%(market)s at the market, and %(show)s at the show.",_t(t,e)):k;if(e.option){let{crop:i,squares:c}=e;return p`<b>${x(i)}</b> · ${rt(V(s,c))}`}if(e.isOpen&&Ct(e))return o("No shape fits, so plant a single square.");if(e.isOpen&&e.packet!==void 0)return e.marks.length?o("Mark more squares to finish the shape."):o("Tap or trace its shape on your plot, any way round.");let r=at(s,n);if(r){let i={market:r.market,show:q(r.show)};return p`<b>${B(s.past_prices.length-1)}</b> · ${o("%(market)s at the market, and %(show)s at the show.",i)}`}let l=[o("A wet square grows two plants."),o("Press a prize to read its rule.")];return e.isOpen&&l[s.week]||k}function It(t,e){if(!e.isOpen)return k;let s=e.options.find(({move:r})=>r.type==="rest"),a=(s??e.option)?.move,n=e.packet===void 0?o("Choose a packet"):o("Plant it");if(s&&(n=o("Rest this week")),a?.crops){let r=q(Object.values(_t(t,e)));n=a.crops.length?o("Sell, and take %(coins)s",{coins:r}):o("Keep all, and take %(coins)s",{coins:r})}return p`<button type="button" class="button brass" aria-disabled=${!a} @click=${()=>a&&t.move(a)}>${n}</button>`}var Ht=3,fs=({game:t})=>`${t.week} ${t.phase}`,us=({game:t})=>et(t).find(({move:e})=>e.type==="rest")?.move;function ms({game:t,names:e,yourMove:s}){if(s)return t.phase==="market"?o("Market day: sell crops, or keep them for the show."):o("Choose a packet, and plant it.");let a=e.filter((n,r)=>!t.players[r].has_chosen);return a.length>Ht?o("%(n)s players are still choosing.",{n:a.length}):W("%(names)s is still choosing.","%(names)s are still choosing.",a.length,{names:I(a)})}function ks(t){let{game:e,you:s}=t,a=e.phase==="planting"?e.packets[0].map(Q):[],n=o("Your plot: %(plants)s.",{plants:ot(t,s)});return[...a,n].join(". ")}var $s=({game:t},e)=>`${o("Coins")} ${t.players[e].coins}`;function gs(t){let e=mt(t);return p`
    <div class="allot" data-season=${Y(t.game)} data-phase=${t.game.phase}>
      ${dt}${Zt(t)}${qt(t,e)}${Ot(t,e)}
      <div class="allot-ground">${Mt(t,e)}</div>
      ${Nt(t,e)}${St(t)}
    </div>`}export{fs as decision,gs as draw,us as forcedMove,ks as handInWords,ms as prompt,$s as scoreInWords};
