import { test, expect } from "../support/fixtures";
import { EditorPage, middleOf } from "../support/editor";
import { documentOf, draw, drawSet, drawStart } from "../support/documents";
const doc = documentOf(drawStart({...drawSet("read",{total:"{{ input.body.price * input.body.count }}"}, {...draw("size","router",{routes:[{name:"large",when:"exchange.total > 100"}]},{large:draw("call","webhook_action",{url:"https://example.com/review"},{next:draw("review","respond",{body:{review:true}})}),otherwise:draw("ok","respond",{body:{review:false}})}),label:"Order size"}),label:"Read the order"}));
test("look", async ({ page, cabinet }) => {
  page.on("console", m => ["error","warning"].includes(m.type()) && console.log(m.text()));
  const shot = async (n: string) => { await page.waitForTimeout(400); await page.screenshot({path:`/tmp/edh/${n}.png`}); };
  const {id} = await cabinet.api.publish(doc, "Orders from the shop that need a second look");
  await page.setViewportSize({width:1100,height:700});
  const editor = await EditorPage.open(page, id);
  await editor.select("HTTP call",{button:"right"}); await shot("menu"); await page.keyboard.press("Escape");
  await editor.drag(editor.output("HTTP call","error"), editor.card("Read the order"), false); await shot("refusal"); await page.mouse.up();
  await editor.add("Wait",{after:"HTTP call",output:"error"}); await editor.saved();
  await page.getByRole("button",{name:"Publish",exact:true}).click(); await page.keyboard.press("Escape");
  const p = await cabinet.api.get(`/pipelines/${id}`);
  await cabinet.api.put(`/pipelines/${id}/draft`,{revision:p.revision,document:doc});
  await page.emulateMedia({colorScheme:"dark"});
  await editor.select("Wait"); await editor.field("Label").fill("Pause"); await page.getByText("changed elsewhere").waitFor(); 
  await page.getByRole("button",{name:"Add a node",exact:true}).click();await shot("conflict");
  await page.getByRole("button",{name:"Load the newer draft"}).click();
  await page.emulateMedia({colorScheme:"light"});
  await page.setViewportSize({width:700,height:700}); await editor.press("ArrowRight"); await shot("narrow");
  await page.setViewportSize({width:1440,height:900});
  for (const size of [300,2000]) {
  const lines:any={}; for(let i=size-3;i>=0;i--){const r="route"+Math.floor(i/15); lines[r]=drawSet("n"+i,{["n"+i]:1},lines[r]);}
  const big = await EditorPage.create(page, cabinet.api, documentOf(drawStart(draw("router","router",{routes:Object.keys(lines).map(name=>({name,when:"true"}))},lines))));
  await shot("big"+size);
  await big.editor.select("Start"); await big.editor.field("Label").click();
  let t=Date.now(); await page.keyboard.type("abcdefghijabcdefghij"); console.log(size,"key",(Date.now()-t)/20);
  await big.editor.press("Escape"); await page.mouse.move(300,200); await page.mouse.down(); t=Date.now(); await page.mouse.move(500,400,{steps:20}); console.log("pan",(Date.now()-t)/20); await page.mouse.up();
  await big.editor.press("1"); await shot("fit"+size);await page.mouse.move(100,200); await page.mouse.down(); t=Date.now(); await page.mouse.move(150,300,{steps:20}); console.log("pan fit",(Date.now()-t)/20); await page.mouse.up(); await big.editor.saved();
  }
});
