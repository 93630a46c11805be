"""Checks batched sampling and learning against plain `transformers`. It needs the train extra."""

import sys
from collections import Counter
from copy import deepcopy
from math import log
from pathlib import Path
from random import Random
from unittest.mock import patch

import torch
import trl
from transformers import AutoModelForCausalLM, AutoTokenizer, Lfm2Config, MistralConfig, Qwen2Config

from sprintboard.adapters.replies import split_reasoning
from sprintboard.agents.completion import ModelMisconfigured
from sprintboard.agents.llm import LLMPlayer
from sprintboard.agents.local import LocalModel
from sprintboard.games.core.playing import play_out
from sprintboard.training import learner, packing
from sprintboard.training.batching.network import CachingReader, share_prefixes
from sprintboard.training.grpo import lessons_of
from sprintboard.training.processes import join_processes
from sprintboard.training.rollouts import Rollout, roll_out
from sprintboard.training.sampling import GroupModel
from sprintboard.training.settings import Settings
from sprintboard.training.sft_data import teacher_records
from sprintboard.training.tokens import Exchange, exchanges_of
from sprintboard.training.vllm import VllmEngine

tiny, folder = sys.argv[1], Path(sys.argv[2])
tokenizer = AutoTokenizer.from_pretrained(tiny)
settings = Settings(model=tiny, tasks=("scope_creep",))
messages = next(teacher_records(settings, 0))["messages"]
processes = join_processes()


def network_of(config_type, **options):
    """Its weights are large, so that what it writes depends on all that came before."""
    torch.manual_seed(0)
    shape = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "initializer_range": 0.3}
    heads = {"num_attention_heads": 4, "num_key_value_heads": 2}
    return AutoModelForCausalLM.from_config(
        config_type(vocab_size=len(tokenizer), **shape, **heads, **options)
    ).eval()


def boards(*seeds):
    return [settings.environment("scope_creep", "train", seed) for seed in seeds]


def check_that_a_group_plays_as_the_llm_agent_does():
    # The context fills halfway, so that turns are dropped too.
    network = network_of(Qwen2Config, max_position_embeddings=1300)
    plain = LocalModel(deepcopy(network), tokenizer, max_tokens=2)
    rollouts = roll_out(GroupModel(network, tokenizer, max_tokens=2), boards(0, 1, 0))
    assert rollouts[0] == rollouts[2] != rollouts[1]
    [env], shown = boards(1), []
    sample = plain.sample
    plain.sample = lambda prompt: shown.append(Exchange(prompt, reply := sample(prompt))) or reply
    env.reset()
    play_out(env, player := LLMPlayer(env.game, plain))
    assert player.turns[-1].dropped > 0
    assert rollouts[1].exchanges == shown


def check_that_guessing_ahead_changes_no_token():
    network, prompt = network_of(Qwen2Config), exchanges_of(tokenizer, messages)[0].prompt[:100]
    expected = network.generate(torch.tensor([prompt]), do_sample=False, max_new_tokens=30)[0, 100:].tolist()

    def half_right(said, length=12):
        return [*expected[len(said) - 100 :][:3], 7, 7][:length]

    for model_type, module in ((LocalModel, "agents.local"), (GroupModel, "training.sampling")):
        with patch(f"sprintboard.{module}.draft_tokens", half_right):
            assert model_type(network, tokenizer, max_tokens=30).sample(prompt) == expected


def check_that_sampling_follows_the_chances():
    network = network_of(Qwen2Config)
    chances = (network(torch.tensor([[5, 6]])).logits[0, -1].detach() / 0.5).softmax(dim=-1)
    chances[chances < 0.2 * chances.max()] = 0
    exchanges = [Exchange([5, 6]) for _ in range(600)]
    GroupModel(network, tokenizer, temperature=0.5, min_p=0.2, rng=Random(0)).advance(exchanges)
    counts = Counter(exchange.reply[0] for exchange in exchanges)
    assert len(counts) > 1
    assert set(counts) == set(chances.nonzero().flatten().tolist())
    assert all(abs(count / 600 - chances[token] / chances.sum()) < 0.06 for token, count in counts.items())


def check_the_gradient(network, *, is_shared, recomputes=False):
    turns = [Exchange(one.prompt[-90:], one.reply) for one in exchanges_of(tokenizer, messages)]
    branch = Exchange(turns[0].prompt, [*turns[0].reply[:2], 9, 9])
    later = Exchange([*branch.tokens, 4, 4], [8])
    scored = ((turns[:2], 1.0), ([branch, later], 0.25), (turns[:1], 0.25))
    group = [Rollout(exchanges, score, [""], [{}], refused=0) for exchanges, score in scored]
    plain = deepcopy(network)
    for rollout, advantage in zip(group, (0.5, -0.25, -0.25), strict=True):
        for one in rollout.exchanges:
            logits = plain(torch.tensor([one.tokens])).logits[0, len(one.prompt) - 1 : -1] / 0.7
            loss = torch.nn.functional.cross_entropy(logits, torch.tensor(one.reply), reduction="sum")
            (advantage / 3 * loss).backward()
    torch.nn.utils.clip_grad_norm_(plain.parameters(), learner.MAX_GRADIENT_NORM)

    if recomputes:
        network.activation_checkpointing_enable()
    with patch("torch.optim.AdamW.zero_grad"), patch.object(learner, "PASS_TOKENS", 120):
        learner.Learner(network, folder, processes).learn(lessons_of(group), rate=0, temperature=0.7)
    assert share_prefixes(network) == is_shared
    for ours, theirs in zip(network.parameters(), plain.parameters(), strict=True):
        torch.testing.assert_close(ours.grad, theirs.grad, atol=1e-5, rtol=1e-3)


def check_that_only_a_choice_has_a_gradient():
    network = network_of(Qwen2Config)
    top = network(torch.tensor([[5, 6]])).logits[0, -1].topk(3)
    first, second, third = (top.values - top.values[0]).exp().tolist()
    lessons = [learner.Lesson(Exchange([5, 6], [int(top.indices[0])]), weight=-1)]
    student = learner.Learner(network, folder, processes)

    between_two = student.learn(lessons, rate=0, min_p=(second + third) / 2)
    assert abs(between_two - log(first / (first + second))) < 1e-4
    with patch("torch.optim.AdamW.zero_grad"):
        student.learn(lessons, rate=0, min_p=(first + second) / 2)
    assert not any(weight.grad.any() for weight in network.parameters())


def gradient_of(network, lessons, **sampling):
    network = deepcopy(network)
    with patch("torch.optim.AdamW.zero_grad"):
        learner.Learner(network, folder, processes).learn(lessons, rate=0, **sampling)
    return [weight.grad for weight in network.parameters()]


def check_that_leaving_out_forced_tokens_keeps_the_gradient():
    network, exchange = network_of(Qwen2Config), Exchange([5, 6])
    model = GroupModel(network, tokenizer, max_tokens=12, temperature=1, min_p=0.7)
    while not model.is_finished(exchange):
        model.advance([exchange])
    chosen = exchange.chosen_part()
    assert 0 < len(chosen.reply) < len(exchange.reply)
    whole, part = (gradient_of(network, [learner.Lesson(one, 1)], min_p=0.7) for one in (exchange, chosen))
    torch.testing.assert_close(part, whole, atol=1e-5, rtol=1e-3)


def check_that_packed_weights_give_the_same_logits_and_gradient():
    plain = network_of(Qwen2Config).bfloat16().float().requires_grad_(False)
    expected = logits_and_gradient_of(plain)
    with patch.object(packing, "cpu_has_bfloat16", return_value=False):
        packed = packing.pack_frozen_weights(deepcopy(plain))
    assert packed.lm_head.forward.__module__ == packing.__name__
    torch.testing.assert_close(logits_and_gradient_of(packed), expected, atol=1e-4, rtol=1e-3)

    # Where the CPU has bfloat16 this uses it. Run wholly in that, the network's gradient is off by 2.5%.
    native = packing.pack_frozen_weights(deepcopy(plain))
    assert native.lm_head.forward.__module__ == packing.__name__
    for found, wanted in zip(logits_and_gradient_of(native), expected, strict=True):
        assert (found - wanted).norm() < 5e-2 * wanted.norm()


def check_that_a_packed_network_reads_its_cache_as_it_would_the_tokens():
    plain = network_of(Qwen2Config).bfloat16().float().requires_grad_(False)
    packed = packing.pack_frozen_weights(deepcopy(plain))
    assert share_prefixes(packed)
    assert packing.precision_of(plain) == torch.float32
    assert (packing.precision_of(packed) == torch.bfloat16) == packing.cpu_has_bfloat16()
    reader = CachingReader(packed)
    reader.logits([[5, 6, 7], [5, 9]], [2, 1])
    [found] = reader.logits([[5, 6, 7, 8]], [3]).values
    wanted = plain(torch.tensor([[5, 6, 7, 8]])).logits[0, -1]
    assert (found - wanted).norm() < 5e-2 * wanted.norm()


def logits_and_gradient_of(network):
    embedded = network.get_input_embeddings()(torch.tensor([[5, 6, 7]])).requires_grad_()
    logits = network(inputs_embeds=embedded).logits
    logits.logsumexp(dim=-1).sum().backward()
    return logits, embedded.grad


def check_that_only_training_gives_up_on_a_stuck_model():
    model = GroupModel(network_of(Qwen2Config), tokenizer, max_tokens=2)
    [whole], [cut] = (roll_out(model, boards(0), give_up_after) for give_up_after in (0, 2))
    assert (len(whole.exchanges), len(cut.exchanges)) == (15, 2)
    assert (len(cut.actions), cut.reward) == (15, whole.reward)
    [wordy] = roll_out(model, boards(0), most_tokens=5)
    assert (len(wordy.exchanges), len(wordy.actions), wordy.reward) == (3, 15, whole.reward)


def check_chat_template(name):
    """SFT trains on the prompt of play, and on a reply that play reads as the teacher's and ends."""
    thinker = deepcopy(tokenizer)
    thinker.chat_template = (Path(trl.__file__).parent / f"chat_templates/{name}.jinja").read_text()
    thinker.add_special_tokens({"additional_special_tokens": END_OF_TURN})
    for turn, exchange in enumerate(exchanges_of(thinker, messages), start=1):
        shown = thinker.apply_chat_template(messages[: 2 * turn], add_generation_prompt=True, tokenize=False)
        written = thinker.decode(exchange.reply[:-1])
        assert thinker.decode(exchange.prompt) == shown
        assert exchange.reply[-1] in thinker.all_special_ids
        assert split_reasoning(written)[1] == messages[2 * turn]["content"]
        last_turn = shown.rpartition(messages[2 * turn - 1]["content"])[2] + written
        assert last_turn.count("<think>") == last_turn.count("</think>"), last_turn


END_OF_TURN = ["<|im_end|>", "<｜end▁of▁sentence｜>", "<|return|>", "<|channel|>", "<|message|>"]  # noqa: RUF001


def check_that_a_template_whose_replies_cannot_be_read_is_refused():
    try:
        check_chat_template("gptoss")
    except ModelMisconfigured as error:
        assert "would read as 'finalVIEW_TEAM'" in str(error)  # noqa: PT017
    else:
        raise AssertionError("The template was accepted.")


def check_the_calls_to_vllm():
    """vLLM needs a GPU, so this shows only that the calls fit the signatures of TRL's class."""
    with patch("trl.generation.vllm_generation.VLLMGeneration", autospec=True) as generation:
        reply = exchanges_of(tokenizer, messages)[-1].reply
        generation.return_value.generate.side_effect = lambda prompts, **_: (prompts, [reply] * len(prompts))
        model = VllmEngine(network_of(Qwen2Config), tokenizer, settings, 20).model(0.9)
        assert [len(rollout.exchanges) for rollout in roll_out(model, boards(0, 1))] == [1, 1]
        generation.return_value.sync_weights.assert_called_once()


check_that_a_group_plays_as_the_llm_agent_does()
check_that_guessing_ahead_changes_no_token()
check_that_sampling_follows_the_chances()
check_the_gradient(network_of(Qwen2Config), is_shared=True)
check_the_gradient(network_of(Qwen2Config), is_shared=True, recomputes=True)
check_the_gradient(network_of(MistralConfig, sliding_window=16), is_shared=False)
check_the_gradient(network_of(Lfm2Config, layer_types=["conv", "full_attention"]), is_shared=False)
check_that_only_a_choice_has_a_gradient()
check_that_leaving_out_forced_tokens_keeps_the_gradient()
check_that_packed_weights_give_the_same_logits_and_gradient()
check_that_a_packed_network_reads_its_cache_as_it_would_the_tokens()
check_that_only_training_gives_up_on_a_stuck_model()
for name in [
    "smollm2",
    "smollm3",
    "qwen3",
    "qwen3_5_think",
    "qwen3_thinking_2507",
    "deepseek_r1_distill",
    "glm4moe",
    "nemotron_3_nano",
]:
    check_chat_template(name)
check_that_a_template_whose_replies_cannot_be_read_is_refused()
check_the_calls_to_vllm()
