//! Reads a game's own WAV, Ogg Vorbis, MP3 and FLAC files.

use std::error::Error;
use std::io::{Cursor, ErrorKind};

use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error as DecodeError;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

use crate::model::limits;

/// A faster rate gets fewer seconds, which bounds the memory.
const USUAL_RATE: u32 = 48_000;
const FASTEST_RATE: u32 = 384_000;

#[derive(Debug)]
pub struct Samples {
    /// Left and right.
    pub frames: Vec<[f32; 2]>,
    /// Frames a second.
    pub rate: u32,
}

pub fn decode(bytes: &[u8]) -> Result<Samples, String> {
    read(bytes).map_err(|error| error.to_string())
}

/// kira could do this in one call, but would unpack a file of any length.
fn read(bytes: &[u8]) -> Result<Samples, Box<dyn Error>> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let mut reader =
        symphonia::default::get_probe().probe(&Default::default(), stream, Default::default(), Default::default())?;
    let (mut track, rate, mut decoder) = open_track(&*reader)?;
    let mut track_rate = rate;
    let tame = |sample: f32| if sample.is_finite() { sample.clamp(-1.0, 1.0) } else { 0.0 };
    let (mut frames, mut samples) = (Vec::new(), Vec::new());
    loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == track => packet,
            Ok(Some(_)) => continue,
            Ok(None) => break,
            // An Ogg file may be several in a chain.
            Err(DecodeError::ResetRequired) => {
                (track, track_rate, decoder) = open_track(&*reader)?;
                continue;
            }
            // A recorder that streams can't know the length, and claims the most.
            Err(DecodeError::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof && !frames.is_empty() => break,
            Err(error) => return Err(error.into()),
        };
        if track_rate != rate {
            return Err(format!("it changes from {rate} samples a second to {track_rate}").into());
        }
        let decoded = decoder.decode(&packet)?;
        let channels = decoded.num_planes().max(1);
        decoded.copy_to_vec_interleaved::<f32>(&mut samples);
        frames.extend(samples.chunks_exact(channels).map(|frame| [tame(frame[0]), tame(frame[1 % channels])]));
        if frames.len() > limits::SOUND_SECONDS * rate.min(USUAL_RATE) as usize {
            return Err(format!("it is longer than the limit of {} seconds", limits::SOUND_SECONDS).into());
        }
    }
    Ok(Samples { frames, rate })
}

/// A track's number, its rate and a decoder for it.
type Track = (u32, u32, Box<dyn AudioDecoder>);

fn open_track(reader: &dyn FormatReader) -> Result<Track, Box<dyn Error>> {
    let track = reader.default_track(TrackType::Audio).ok_or("it holds no sound")?;
    let Some(CodecParameters::Audio(format)) = &track.codec_params else { return Err("it holds no sound".into()) };
    let rate = format.sample_rate.unwrap_or(0);
    if !(1..=FASTEST_RATE).contains(&rate) {
        return Err(format!("it has {rate} samples a second; the limit is {FASTEST_RATE}").into());
    }
    Ok((track.id, rate, symphonia::default::get_codecs().make_audio_decoder(format, &Default::default())?))
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use crate::codecs::decode_sound as decode;

    #[test]
    fn a_mono_wav_plays_on_both_sides_at_its_own_rate() {
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: 22_050,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut file = Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
        [16384i16, -8192].into_iter().for_each(|sample| writer.write_sample(sample).unwrap());
        writer.finalize().unwrap();
        let clip = decode("beep.wav", file.get_ref()).unwrap();
        assert_eq!((&clip.frames[..], clip.rate), (&[[0.5; 2], [-0.25; 2]][..], 22_050));
    }

    #[test]
    fn each_kind_of_file_has_its_tone() {
        // Each is a quarter of a second at 440 Hz, made with `sox -n -r 8000 -c 1 FILE synth 0.25 sine 440`.
        for name in ["tone.ogg", "tone.mp3", "tone.flac"] {
            let bytes = std::fs::read(format!("{}/tests/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
            let clip = decode(name, &bytes).unwrap();
            let loud: Vec<f32> = clip.frames.iter().map(|frame| frame[1]).filter(|sample| sample.abs() > 0.2).collect();
            let rises = loud.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] > 0.0).count();
            assert!(clip.rate == 8000 && (108..=111).contains(&rises), "{name}: {rises}");
        }
    }

    #[test]
    fn a_chain_of_ogg_streams_plays_whole() {
        let one = include_bytes!("../../tests/samples/tone.ogg");
        let length = |bytes: &[u8]| decode("tone.ogg", bytes).unwrap().frames.len();
        assert_eq!(length(&one.repeat(2)), 2 * length(one));
    }

    #[test]
    fn a_damaged_sound_gets_a_message_with_its_name() {
        for bytes in [&b"RIFF\x04\0\0\0WAVE"[..], b"OggS\0\0\0"] {
            assert!(decode("noise.wav", bytes).unwrap_err().starts_with("the sound noise.wav can't be read"));
        }
    }
}
