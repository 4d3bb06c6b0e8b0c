// Prints ConvNetJS's steps a second for the workload given as JSON on standard input.
const convnetjs = require("convnetjs");
const job = JSON.parse(require("fs").readFileSync(0));

const net = new convnetjs.Net();
net.makeLayers([
  { type: "input", out_sx: 1, out_sy: 1, out_depth: 2 },
  ...job.hidden.map((size) => ({ type: "fc", num_neurons: size, activation: job.activation })),
  { type: "softmax", num_classes: 2 },
]);
const trainer = new convnetjs.Trainer(net, { learning_rate: job.rate, momentum: 0, batch_size: job.batch });
const inputs = job.points.map(([x, y]) => new convnetjs.Vol([x, y]));

function stepsASecond(milliseconds) {
  const start = performance.now();
  let epochs = 0;
  for (; performance.now() - start < milliseconds; epochs++) {
    inputs.forEach((input, index) => trainer.train(input, job.points[index][2]));
  }
  return (((epochs * inputs.length) / job.batch) * 1000) / (performance.now() - start);
}

stepsASecond(500); // lets the compiler warm up
console.log(Math.max(stepsASecond(400), stepsASecond(400), stepsASecond(400)));
